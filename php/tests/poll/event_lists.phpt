--TEST--
Event lists come back in case order, without duplicates
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    [$stream, $peer] = readable_pair();
    $watcher = watch($context, $stream, ['a' => Event::OneShot, 7 => Event::Write, Event::Read, Event::Write]);
    echo json_encode(array_map(describe(...), $watcher->getWatchedEvents())), "\n";
    $watcher->modifyEvents([Event::ReadHangUp, Event::HangUp, Event::Error]);
    show('conditions only', $watcher->getWatchedEvents());
    show('  ready', ready_now($context));
    $watcher->modifyEvents([Event::OneShot]);
    show('a mode only', $watcher->getWatchedEvents());
    show('  ready', ready_now($context));
});
?>
--EXPECT--
["Read","Write","OneShot"]
conditions only: [Error, HangUp, ReadHangUp]
  ready: []
a mode only: [OneShot]
  ready: []
