--TEST--
A weak handle does not keep its stream open, watched or not, but a strong one does
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\Context;

on_each_backend(function (Context $context) {
    [$stream, $peer] = socket_pair();
    $handle = StreamPollWeakHandle::create($stream);
    unset($stream);
    show('unwatched', [hung_up($peer), $handle->isValid(), $handle->isExposed(), $handle->getStream()]);
    attempt('add', fn() => watch_handle($context, $handle));

    [$stream, $peer] = socket_pair();
    $watcher = watch_weakly($context, $stream);
    $copy = $watcher->getHandle()->getStream();
    unset($stream);
    show('held through getStream()', [hung_up($peer), $watcher->isActive()]);
    $strong = new StreamPollHandle($copy);
    unset($copy);
    show('held by a strong handle', [hung_up($peer), $watcher->isActive()]);
    unset($strong);
    show('let go', [hung_up($peer), $watcher->isActive()]);
});
?>
--EXPECT--
unwatched: [true, false, true, null]
add: Io\Poll\InvalidHandleException: Invalid handle for polling
held through getStream(): [false, true]
held by a strong handle: [false, true]
let go: [true, false]
