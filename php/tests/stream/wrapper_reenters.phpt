--TEST--
A wrapper's methods may use the context while it adds or retires their stream
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';
require __DIR__ . '/../support/wrapper.inc';

use Io\Poll\Context;

on_each_backend(function (Context $context) {
    [$inner, $peer] = readable_pair();
    $outer = Relay::around($inner);
    Relay::$onCast = fn() => throw new RuntimeException('from stream_cast');
    try {
        @watch($context, $outer);
    } catch (Exception $error) {
        show('throws', $error->getPrevious() ?? $error);
    }

    Relay::$onCast = function () use ($context, $outer) {
        Relay::$onCast = null;
        watch($context, $outer, data: 'added inside');
    };
    attempt('adds itself', fn() => watch($context, $outer));
    show('watched', ready_now($context));

    Relay::$onClose = fn() => show('in stream_close', ready_now($context));
    fclose($outer);
    Relay::$onClose = null;
    show('closed', ready_now($context));
});
?>
--EXPECT--
throws: RuntimeException: from stream_cast
adds itself: Io\Poll\HandleAlreadyWatchedException: Handle already added
watched: [added inside=Read]
in stream_close: []
closed: []
