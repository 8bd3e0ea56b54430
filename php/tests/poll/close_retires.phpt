--TEST--
Closing a stream retires its watchers in every context
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    [$stream, $peer] = readable_pair();
    $other = new Context();
    $watcher = watch($context, $stream);
    $handle = $watcher->getHandle();
    $unheld = WeakReference::create(watch($other, $stream));
    ready_now($context);
    fclose($stream);

    show('watchers', [$watcher->isActive(), $unheld->get()]);
    show('silent', [sleeps($context), ready_now($other)]);
    show('handle', [$handle->isValid(), $handle->getStream()]);
    show('getters', [$watcher->getWatchedEvents(), $watcher->getTriggeredEvents(), $watcher->getData()]);
    attempt('remove', $watcher->remove(...));
    attempt('remove again', $watcher->remove(...));
    attempt('modify', fn() => $watcher->modify([Event::Read]));
    attempt('modifyData', fn() => $watcher->modifyData(1));
});
?>
--EXPECT--
watchers: [false, null]
silent: [true, []]
handle: [false, resource (closed)]
getters: [[Read], [Read], stream]
remove: null
remove again: null
modify: Io\Poll\InactiveWatcherException: Cannot modify inactive watcher
modifyData: Io\Poll\InactiveWatcherException: Cannot modify inactive watcher
