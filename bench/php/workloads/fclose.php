<?php

// SPDX-License-Identifier: BSD-3-Clause
// Per file: fopen() and fclose() of one that nothing watches.

declare(strict_types=1);

require __DIR__ . '/../harness.php';

measure(5000, function (): int {
    for ($closed = $call = 0; $call < 5000; $call++) {
        $closed += (int) fclose(fopen('/dev/null', 'r'));
    }
    return $closed;
});
