--TEST--
Closing a stream frees the handle, watcher and data that the script does not hold
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\Context;

on_each_backend(function (Context $context) {
    [$stream, $peer] = socket_pair();
    $watcher = watch_weakly($context, $stream, new stdClass());
    $references = array_map(WeakReference::create(...), [$watcher, $watcher->getHandle(), $watcher->getData()]);
    unset($watcher);
    show('open', array_map(fn($reference) => $reference->get(), $references));
    fclose($stream);
    show('closed', array_map(fn($reference) => $reference->get(), $references));
});
?>
--EXPECT--
open: [Io\Poll\Watcher, StreamPollWeakHandle, stdClass]
closed: [null, null, null]
