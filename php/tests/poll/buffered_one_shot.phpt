--TEST--
A one-shot watcher that is reported from the buffer is disarmed for the descriptor too
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    [$stream, $peer] = socket_pair();
    fwrite($peer, "one\ntwo\n");
    fgets($stream);
    $watcher = watch($context, $stream, [Event::Read, Event::OneShot]);
    show('buffered', ready_now($context));
    fwrite($peer, "three\n");
    show('disarmed', sleeps($context));
    $watcher->modifyEvents([Event::Read, Event::OneShot]);
    show('re-armed', [ready_now($context), ready_now($context)]);
});
?>
--EXPECT--
buffered: [stream=Read]
disarmed: true
re-armed: [[stream=Read], []]
