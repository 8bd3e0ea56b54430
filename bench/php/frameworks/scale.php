<?php

// SPDX-License-Identifier: BSD-3-Clause
// Usage: scale.php revolt|react|workerman streams|timers COUNT
// Prints the CPU time of one operation in nanoseconds, and of the slowest iteration in microseconds.

declare(strict_types=1);

namespace PhpPoll\Bench;

require __DIR__ . '/../harness.php';
require __DIR__ . '/support.php';
require __DIR__ . '/scale_workloads.php';

$adapter = LoopAdapter::create($argv[1]);
run_steps($adapter, match ($argv[2]) {
    'streams' => dispatch_streams($adapter, (int) $argv[3]),
    'timers' => churn_timers($adapter, (int) $argv[3]),
});
