--TEST--
A context holds its watchers, a watcher its handle and data, and a handle its stream
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    [$stream, $peer] = socket_pair();
    watch($context, $stream, [Event::Write], new OnDestruct(fn() => print "data freed\n"));
    unset($stream);
    gc_collect_cycles();

    [$watcher] = $context->wait();
    $handle = $watcher->getHandle();
    $watcher->remove();
    echo "removed\n";
    unset($watcher);
    show('peer sees the end', feof($peer));
    unset($handle);
    show('peer sees the end', feof($peer));
});
?>
--EXPECT--
removed
data freed
peer sees the end: false
peer sees the end: true
