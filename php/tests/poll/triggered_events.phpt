--TEST--
Only a wait that returns a watcher changes its triggered events
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    [$stream, $peer] = readable_pair();
    $watcher = watch($context, $stream, [Event::Read, Event::Write, Event::OneShot]);
    show('at first', $watcher->getTriggeredEvents());
    ready_now($context);
    show('reported', $watcher->getTriggeredEvents());
    show('has', array_map($watcher->hasTriggered(...), [Event::Read, Event::Write, Event::Error, Event::OneShot]));

    fread($stream, 1);
    $watcher->modifyEvents([Event::Read]);
    ready_now($context);
    show('after a quiet wait', $watcher->getTriggeredEvents());
    $watcher->modifyEvents([Event::Write]);
    ready_now($context);
    show('reported again', $watcher->getTriggeredEvents());
    $watcher->remove();
    show('removed', $watcher->getTriggeredEvents());
});
?>
--EXPECT--
at first: []
reported: [Read, Write]
has: [true, true, false, false]
after a quiet wait: [Read, Write]
reported again: [Write]
removed: [Write]
