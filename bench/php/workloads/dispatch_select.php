<?php

// SPDX-License-Identifier: BSD-3-Clause
// Usage: dispatch_select.php WATCHED READY. dispatch.php, on stream_select().

declare(strict_types=1);

require __DIR__ . '/../harness.php';

[$watched, $ready] = [(int) $argv[1], (int) $argv[2]];
[$streams, $peers] = socket_pairs($watched, $ready);

measure(500 * $ready, function () use ($streams): int {
    $events = 0;
    $none = null;
    for ($turn = 0; $turn < 500; $turn++) {
        $readable = $streams;
        stream_select($readable, $none, $none, null);
        foreach ($readable as $index => $stream) {
            $events += (int) isset($streams[$index]);
        }
    }
    return $events;
});
