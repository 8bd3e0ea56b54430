<?php

// SPDX-License-Identifier: BSD-3-Clause
// Per event, with 100 of 1,000 sockets ready: remove(), then add() with a new handle.
// With the argument "weak", it is the stream's weak handle.

declare(strict_types=1);

require __DIR__ . '/../harness.php';

use Io\Poll\Event;

$context = create_reused_context(1000);
[$streams, $peers] = socket_pairs(1000, 100);
watch_streams($context, $streams);
$weak = in_array('weak', $argv, true);

measure(100 * 100, function () use ($context, $streams, $weak): int {
    $events = 0;
    for ($turn = 0; $turn < 100; $turn++) {
        foreach ($context->wait() as $watcher) {
            $index = $watcher->getData();
            $watcher->remove();
            $handle = $weak ? StreamPollWeakHandle::create($streams[$index]) : new StreamPollHandle($streams[$index]);
            $context->add($handle, [Event::Read], $index);
            $events++;
        }
    }
    return $events;
});
