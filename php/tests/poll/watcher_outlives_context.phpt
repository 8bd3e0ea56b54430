--TEST--
Watchers turn inactive when their context dies
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Backend, Context, Event};

on_each_backend(function (Context $unused, Backend $backend) {
    [$stream, $peer] = socket_pair();
    $context = new Context($backend);
    watch($context, $stream)->remove();
    $watcher = watch($context, $stream);
    $alive = WeakReference::create($context);
    unset($context);

    show('context', $alive->get());
    show('getters', [$watcher->isActive(), $watcher->getWatchedEvents(), $watcher->getData()]);
    attempt('remove', $watcher->remove(...));
    attempt('modify', fn() => $watcher->modify([Event::Write]));
    show('close', fclose($stream));
});
?>
--EXPECT--
context: null
getters: [false, [Read], stream]
remove: Io\Poll\InactiveWatcherException: Cannot remove inactive watcher
modify: Io\Poll\InactiveWatcherException: Cannot modify inactive watcher
close: true
