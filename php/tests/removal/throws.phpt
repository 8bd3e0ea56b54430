--TEST--
An exception from the callback leaves wait(), and loses neither the other removals nor an event
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, Event, Watcher};

on_each_backend(function (Context $context) {
    $context->onWatcherRemoved(function (Watcher $watcher) {
        echo $watcher->getData(), "\n";
        if ($watcher->getData() === 'b') {
            throw new RuntimeException('from b');
        }
    });
    [$stream, $peer] = readable_pair();
    watch($context, $stream, [Event::Read, Event::OneShot]);
    watch_timer($context, 0);
    lose($context, 'a', 'b', 'c');
    attempt('first', fn() => ready_now($context));
    attempt('second', fn() => ready_now($context));
});
?>
--EXPECT--
a
b
first: RuntimeException: from b
c
second: [stream=Read, timer=Timer]
