--TEST--
A removed watcher is silent, keeps its getters, and frees its descriptor for another
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    [$stream, $peer] = readable_pair();
    $handle = new StreamPollHandle($stream);
    $watcher = $context->add($handle, [Event::Read], 'old');
    $watcher->remove();
    show('sleeps', sleeps($context));
    show('getters', [$watcher->isActive(), $watcher->getHandle() === $handle, $watcher->getWatchedEvents(), $watcher->getData()]);

    $new = $context->add($handle, [Event::Write], 'new');
    attempt('remove', $watcher->remove(...));
    attempt('modify', fn() => $watcher->modify([Event::Read]));
    attempt('modifyEvents', fn() => $watcher->modifyEvents([Event::Read]));
    attempt('modifyData', fn() => $watcher->modifyData(1));
    attempt('events are checked first', fn() => $watcher->modify([]));
    show('added again', [$new !== $watcher, ready_now($context)]);
});
?>
--EXPECT--
sleeps: true
getters: [false, true, [Read], old]
remove: Io\Poll\InactiveWatcherException: Cannot remove inactive watcher
modify: Io\Poll\InactiveWatcherException: Cannot modify inactive watcher
modifyEvents: Io\Poll\InactiveWatcherException: Cannot modify inactive watcher
modifyData: Io\Poll\InactiveWatcherException: Cannot modify inactive watcher
events are checked first: TypeError: Io\Poll\Watcher::modify(): Argument #1 ($events) must be array of Event enums
added again: [true, [new=Write]]
