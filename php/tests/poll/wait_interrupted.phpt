--TEST--
A handled signal ends the wait with ERROR_INTERRUPTED, and the context works on
--EXTENSIONS--
pcntl
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\Context;

on_each_backend(function (Context $context) {
    [$stream, $peer] = socket_pair();
    watch($context, $stream);
    foreach ([false, true] as $async) {
        pcntl_async_signals($async);
        under_signals(function () use ($context) {
            attempt('timed', fn() => ready_soon($context));
            attempt('unlimited', $context->wait(...));
        });
    }
    fwrite($peer, 'x');
    show('afterwards', ready_soon($context));
});
?>
--EXPECT--
timed: Io\Poll\FailedPollWaitException(7): Poll wait failed
unlimited: Io\Poll\FailedPollWaitException(7): Poll wait failed
timed: Io\Poll\FailedPollWaitException(7): Poll wait failed
unlimited: Io\Poll\FailedPollWaitException(7): Poll wait failed
afterwards: [stream=Read]
