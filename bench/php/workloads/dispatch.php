<?php

// SPDX-License-Identifier: BSD-3-Clause
// Usage: dispatch.php WATCHED READY. Per event: wait() and getData().

declare(strict_types=1);

require __DIR__ . '/../harness.php';

[$watched, $ready] = [(int) $argv[1], (int) $argv[2]];
$context = create_reused_context($watched);
[$streams, $peers] = socket_pairs($watched, $ready);
watch_streams($context, $streams);

measure(500 * $ready, function () use ($context, $streams): int {
    $events = 0;
    for ($turn = 0; $turn < 500; $turn++) {
        foreach ($context->wait() as $watcher) {
            $events += (int) isset($streams[$watcher->getData()]);
        }
    }
    return $events;
});
