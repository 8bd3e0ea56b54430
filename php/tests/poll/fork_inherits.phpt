--TEST--
A forked child can use the context that it inherits
--EXTENSIONS--
pcntl
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\Context;

on_each_backend(function (Context $context) {
    [$stream, $peer] = readable_pair();
    $watcher = watch($context, $stream);
    in_child(function () use ($context, $watcher) {
        show('child', [$watcher->isActive(), ready_now($context)]);
    });
});
?>
--EXPECT--
child: [true, [stream=Read]]
