--TEST--
A context that a destructor saves from the collector works on
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\Context;

$context = new Context();
watch_timer($context, 0);
watch_handle($context, raised(), new OnDestruct(fn() => $GLOBALS['saved'] = $context));
$lost = record_removals($context);
lose($context, 'a');
unset($context);
gc_collect_cycles();
show('saved', [ready_now($saved), (array) $lost]);
?>
--EXPECT--
saved: [[OnDestruct=Notify, timer=Timer], [a]]
