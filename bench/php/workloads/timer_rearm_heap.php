<?php

// SPDX-License-Identifier: BSD-3-Clause
// timer_rearm.php, at its cheapest on PHP 8.6: note the new deadline, and leave the heap for later.

declare(strict_types=1);

require __DIR__ . '/../harness.php';

use Io\Poll\Context;
use Time\Duration;

final class IdleTimeout
{
    public int $deadline;

    public function restart(): void
    {
        $this->deadline = hrtime(true) + 60_000_000_000;
    }
}

$context = new Context();
$heap = new SplPriorityQueue();
for ($timeouts = []; count($timeouts) < 10_000; $timeouts[] = $timeout) {
    $timeout = new IdleTimeout();
    $timeout->restart();
    $heap->insert($timeout, -$timeout->deadline);
}

measure(10_000, function () use ($context, $heap, $timeouts): int {
    $zero = Duration::fromSeconds(0);
    for ($count = $fired = 0; $count < 10_000; $count++) {
        $timeouts[$count * 7919 % 10_000]->restart();
        if ($count % 100 === 0) {
            $fired += count($context->wait($zero)) + (int) ($heap->top()->deadline <= hrtime(true));
        }
    }
    return $count - $fired;
});
