<?php

// SPDX-License-Identifier: BSD-3-Clause
// Per call: an unbuffered one-byte fread() of a file that nothing watches.

declare(strict_types=1);

require __DIR__ . '/../harness.php';

$file = fopen('/dev/zero', 'r');
stream_set_read_buffer($file, 0);

measure(20_000, function () use ($file): int {
    for ($bytes = $call = 0; $call < 20_000; $call++) {
        $bytes += strlen(fread($file, 1));
    }
    return $bytes;
});
