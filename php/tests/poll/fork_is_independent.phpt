--TEST--
Nothing that a forked child does to its context reaches the parent's
--EXTENSIONS--
pcntl
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Backend, Context, Event};

on_each_backend(function (Context $unused, Backend $backend) {
    foreach (['close', 'remove', 'modify', 'add', 'exit'] as $action) {
        $context = new Context($backend);
        [$stream, $peer] = readable_pair();
        $watcher = watch($context, $stream);
        ready_now($context);
        in_child(function () use ($action, $context, $watcher, $stream, $peer) {
            match ($action) {
                'close' => fclose($stream),
                'remove' => $watcher->remove(),
                'modify' => $watcher->modifyEvents([Event::Write]),
                'add' => watch($context, $peer, [Event::Write], 'added'),
                'exit' => null,
            };
            show("$action, child", ready_now($context));
        });
        show("$action, parent", ready_now($context));
    }
});
?>
--EXPECT--
close, child: []
close, parent: [stream=Read]
remove, child: []
remove, parent: [stream=Read]
modify, child: [stream=Write]
modify, parent: [stream=Read]
add, child: [added=Write, stream=Read]
add, parent: [stream=Read]
exit, child: [stream=Read]
exit, parent: [stream=Read]
