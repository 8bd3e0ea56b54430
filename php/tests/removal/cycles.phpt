--TEST--
The cycle collector sees the callback and the queue
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\Context;

$cycles = [
    'callback' => fn(Context $context) => $context->onWatcherRemoved(fn() => $context),
    'bound object' => fn(Context $context) => $context->onWatcherRemoved([new ArrayObject([$context]), 'append']),
    'queue' => function (Context $context) {
        record_removals($context);
        lose($context, $context);
    },
];
foreach ($cycles as $name => $tie) {
    $tie($context = new Context());
    $reference = WeakReference::create($context);
    gc_collect_cycles();
    unset($context);
    $before = $reference->get() !== null;
    gc_collect_cycles();
    show($name, [$before, $reference->get()]);
}
?>
--EXPECT--
callback: [true, null]
bound object: [true, null]
queue: [true, null]
