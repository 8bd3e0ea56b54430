<?php

// SPDX-License-Identifier: BSD-3-Clause
// Usage: startup.php PHP [OPTION...]. Per process: that command starts, does nothing and ends.

declare(strict_types=1);

require __DIR__ . '/../harness.php';

$command = [...array_slice($argv, 1), '-r', ';'];

measure(1, fn(): int => (int) (proc_close(proc_open($command, [], $pipes)) === 0));
