--TEST--
The callback may close, add, remove, wait, replace itself and destroy other contexts
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Backend, Context, Watcher};

on_each_backend(function (Context $context, Backend $backend) {
    $other = new Context($backend);
    record_removals($other);
    lose($other, 'never told');
    $actions = [
        'close' => fn() => lose($context, 'closed inside'),
        'remove' => fn(Watcher $watcher) => $watcher->remove(),
        'destroy' => function () use (&$other) {
            $other = null;
        },
        'add' => fn() => watch_handle($context, raised(), 'added'),
        'wait' => fn() => show('inner wait', ready_now($context)),
        'replace' => fn() => $context->onWatcherRemoved(fn(Watcher $watcher) => show('successor', $watcher->getData())),
    ];
    $context->onWatcherRemoved(function (Watcher $watcher) use ($actions) {
        $actions[$watcher->getData()]($watcher);
        echo 'did ', $watcher->getData(), "\n";
    });
    lose($context, ...array_keys($actions));
    show('outer wait', ready_soon($context));
});
?>
--EXPECT--
did close
did remove
did destroy
did add
did replace
successor: closed inside
inner wait: [added=Notify]
did wait
outer wait: [added=Notify]
