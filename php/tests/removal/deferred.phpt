--TEST--
The callback gets each lost watcher from the next wait, oldest first, and never from the close
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\Context;

on_each_backend(function (Context $context) {
    [$a, $b, $c] = [socket_pair(), socket_pair(), socket_pair()];
    $watchers = ['a' => watch($context, $a[0], data: 'a'), 'b' => watch_weakly($context, $b[0], 'b'), 'c' => watch_weakly($context, $c[0], 'c')];
    $context->onWatcherRemoved(function (...$arguments) use ($watchers) {
        [$watcher] = $arguments;
        show($watcher->getData(), [count($arguments), $watcher === $watchers[$watcher->getData()], $watcher->isActive()]);
    });
    fclose($b[0]);
    unset($c);
    fclose($a[0]);
    echo "closed\n";
    attempt('a refused wait', fn() => $context->wait(maxEvents: 0));
    show('the wait lasts its timeout', sleeps($context));
    show('once', ready_now($context));
});
?>
--EXPECT--
closed
a refused wait: ValueError: Io\Poll\Context::wait(): Argument #2 ($maxEvents) must be greater than 0
b: [1, true, false]
c: [1, true, false]
a: [1, true, false]
the wait lasts its timeout: true
once: []
