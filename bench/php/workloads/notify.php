<?php

// SPDX-License-Identifier: BSD-3-Clause
// Per wake-up: notify(), wait() and clear(), beside 100 idle sockets.

declare(strict_types=1);

require __DIR__ . '/../harness.php';

$context = create_reused_context(100);
[$streams, $peers] = socket_pairs(100);
watch_streams($context, $streams);
$wakeup = new Io\Poll\NotifyHandle();
$context->add($wakeup, [Io\Poll\Event::Notify]);

measure(5000, function () use ($context, $wakeup): int {
    $events = 0;
    for ($turn = 0; $turn < 5000; $turn++) {
        $wakeup->notify();
        $events += count($context->wait());
        $wakeup->clear();
    }
    return $events;
});
