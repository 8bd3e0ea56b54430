--TEST--
The callback may suspend its fiber, while others use the context or abandon the fiber
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, Watcher};

on_each_backend(function (Context $context) {
    $context->onWatcherRemoved(function (Watcher $watcher) {
        echo $watcher->getData(), "\n";
        if (Fiber::getCurrent()) {
            Fiber::suspend();
        }
    });
    foreach (['resumed', 'abandoned'] as $fate) {
        lose($context, 'a', 'b');
        $fiber = new Fiber(fn() => show('in the fiber', ready_now($context)));
        $fiber->start();
        show('outside', ready_now($context));
        $timer = watch_timer($context, 0);
        $fate === 'resumed' ? $fiber->resume() : $fiber = null;
        show($fate, ready_now($context));
    }
});
?>
--EXPECT--
a
b
outside: []
in the fiber: [timer=Timer]
resumed: []
a
b
outside: []
abandoned: [timer=Timer]
