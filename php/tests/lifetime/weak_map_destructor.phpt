--TEST--
A destructor that hangs on the weak handle itself may re-enter, throw and close other streams
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\Context;

on_each_backend(function (Context $context) {
    [$first, $second] = socket_pair();
    $state = new WeakMap();
    $state[StreamPollWeakHandle::create($first)] = new OnDestruct(function () use ($context, $second) {
        fclose($second);
        show('inside', ready_now($context));
        throw new RuntimeException('from the destructor');
    });
    watch_weakly($context, $first);
    $watcher = watch_weakly($context, $second);
    attempt('fclose', fn() => fclose($first));
    show('afterwards', [is_resource($first), $watcher->isActive(), sleeps($context)]);
});
?>
--EXPECT--
inside: []
fclose: RuntimeException: from the destructor
afterwards: [false, false, true]
