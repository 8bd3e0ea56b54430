--TEST--
The memory of a wait follows the ready watchers, and none is kept afterwards
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless(memory_get_usage() > 0, "needs PHP's allocator");
?>
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event, TimerHandle};
use Time\Duration;

on_each_backend(function (Context $context) {
    $idle = new TimerHandle(Duration::fromHours(1));
    $due = new TimerHandle($zero = Duration::fromSeconds(0));
    for ($index = 0; $index < 50_000; $index++) {
        $context->add($idle, [Event::Timer]);
    }
    foreach ([[0, null], [0, 1_000_000], [1000, null]] as [$dueCount, $maxEvents]) {
        for ($index = 0; $index < $dueCount; $index++) {
            $context->add($due, [Event::Timer]);
        }
        gc_collect_cycles();
        memory_reset_peak_usage();
        $before = memory_get_usage();
        $readyCount = count($context->wait($zero, $maxEvents));
        [$peak, $kept] = [memory_get_peak_usage() - $before, memory_get_usage() - $before];
        show("$readyCount ready, peak and kept bytes are small", [$peak <= 4096 + 200 * $dueCount, $kept <= 1024]);
    }
});
?>
--EXPECT--
0 ready, peak and kept bytes are small: [true, true]
0 ready, peak and kept bytes are small: [true, true]
1000 ready, peak and kept bytes are small: [true, true]
