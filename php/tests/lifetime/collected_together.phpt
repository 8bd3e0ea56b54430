--TEST--
One collection may free a context and what it watches, in any order, while another context lives on
--EXTENSIONS--
sockets
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, ContextHandle};

$survivor = new Context();
$lost = record_removals($survivor);
mt_srand(1);
for ($round = 0; $round < 200; $round++) {
    $parts = [$context = new Context(), $stream = socket_pair()[0], $socket = socket_objects()[0], $inner = new Context()];
    if ($round % 2) {
        record_removals($context);
    }
    // Each part hangs on a cycle of its own, and the collector finds them in this order.
    $cycles = array_map(fn($part) => new ArrayObject([$part]), $parts);
    shuffle($cycles);
    foreach ($cycles as $cycle) {
        $cycle[] = $cycle;
    }
    $handles = [StreamPollWeakHandle::create($stream), SocketPollWeakHandle::create($socket)];
    foreach ($handles as $handle) {
        watch_handle($context, $handle, $cycles[mt_rand(0, 3)]);
        watch_handle($inner, $handle, $context);
        watch_handle($survivor, $handle, new OnDestruct(fn() => ready_now($survivor)));
    }
    watch_handle($context, new ContextHandle($inner));
    unset($parts, $context, $stream, $socket, $inner, $cycles, $cycle, $handles, $handle);
    gc_collect_cycles();
    if ($round % 3 === 0) {
        $lost->exchangeArray([]);
        $survivor->onWatcherRemoved($round % 2 ? fn() => null : null);
    }
}
show('left in the survivor', ready_now($survivor));
?>
--EXPECT--
left in the survivor: []
