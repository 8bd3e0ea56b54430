--TEST--
Cycles through a watcher's data are collected
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Backend, Context, Event};

on_each_backend(function (Context $unused, Backend $backend) {
    foreach (['context', 'watcher', 'removed watcher'] as $target) {
        [$stream, $peer] = socket_pair();
        $context = new Context($backend);
        $data = new stdClass();
        $watcher = watch($context, $stream, [Event::Read], $data);
        $data->back = $target === 'context' ? $context : $watcher;
        if ($target === 'removed watcher') {
            $watcher->remove();
        }
        $alive = WeakReference::create($data);
        unset($context, $data, $watcher, $stream);
        gc_collect_cycles();
        show($target, [$alive->get(), feof($peer)]);
    }
});
?>
--EXPECT--
context: [null, true]
watcher: [null, true]
removed watcher: [null, true]
