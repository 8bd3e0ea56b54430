<?php

// SPDX-License-Identifier: BSD-3-Clause
// timer_fire.php, on the deadline heap that a PHP 8.6 loop keeps for itself.

declare(strict_types=1);

require __DIR__ . '/../harness.php';

use Io\Poll\Context;
use Time\Duration;

$context = new Context();
$heap = new SplPriorityQueue();
$heap->setExtractFlags(SplPriorityQueue::EXTR_BOTH);

measure(10_000, function () use ($context, $heap): int {
    for ($index = 0; $index < 10_000; $index++) {
        $heap->insert($index, -(hrtime(true) + $index * 7919 % 1000 * 1000));
    }
    for ($fired = []; count($fired) < 10_000;) {
        $context->wait(Duration::fromNanoseconds(max(0, -$heap->top()['priority'] - hrtime(true))));
        $now = hrtime(true);
        while (!$heap->isEmpty() && -$heap->top()['priority'] <= $now) {
            $fired[] = $heap->extract()['data'];
        }
    }
    return count(array_flip($fired));
});
