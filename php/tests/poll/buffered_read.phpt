--TEST--
Data in PHP's read buffer makes a level-triggered Read watcher ready
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    [$stream, $peer] = socket_pair();
    $watcher = watch($context, $stream);
    fwrite($peer, "one\ntwo\n");
    fgets($stream);
    show('buffered', [ready_now($context), ready_now($context)]);
    $watcher->modifyEvents([Event::Read, Event::Write]);
    show('merged', ready_now($context));
    $watcher->modifyEvents([Event::Write]);
    show('without Read', ready_now($context));
    $watcher->remove();
    watch($context, $stream);
    show('buffered before add', ready_now($context));
    fgets($stream);
    show('drained', sleeps($context));
});
?>
--EXPECT--
buffered: [[stream=Read], [stream=Read]]
merged: [stream=Read+Write]
without Read: [stream=Write]
buffered before add: [stream=Read]
drained: true
