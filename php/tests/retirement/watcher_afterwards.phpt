--TEST--
A retired watcher can be read and removed, but not modified, even if its number is watched again
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    [$stream, $peer] = socket_pair();
    $watcher = watch_weakly($context, $stream, 'old');
    unset($stream, $peer);
    [$stream, $peer] = readable_pair();
    watch_weakly($context, $stream, 'new');

    show('getters', [$watcher->getData(), $watcher->getWatchedEvents(), $watcher->getHandle()]);
    attempt('modify', fn() => $watcher->modifyEvents([Event::Write]));
    attempt('remove', $watcher->remove(...));
    attempt('remove again', $watcher->remove(...));
    show('the new one', ready_now($context));
});
?>
--EXPECT--
getters: [old, [Read], StreamPollWeakHandle]
modify: Io\Poll\InactiveWatcherException: Cannot modify inactive watcher
remove: null
remove again: null
the new one: [new=Read]
