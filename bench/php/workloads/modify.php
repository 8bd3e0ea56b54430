<?php

// SPDX-License-Identifier: BSD-3-Clause
// Per event, with 100 of 1,000 sockets ready: getTriggeredEvents(), then modifyEvents(). The argument
// is "switch", between reading and writing, or "one-shot".

declare(strict_types=1);

require __DIR__ . '/../harness.php';

use Io\Poll\Event;

$context = create_reused_context(1000);
[$streams, $peers] = socket_pairs(1000, 100);
watch_streams($context, $streams);
[$after_read, $after_write] = match ($argv[1]) {
    'switch' => [[Event::Write], [Event::Read]],
    'one-shot' => [[Event::Read, Event::OneShot], []],
};

measure(100 * 100, function () use ($context, $after_read, $after_write): int {
    $events = 0;
    for ($turn = 0; $turn < 100; $turn++) {
        foreach ($context->wait() as $watcher) {
            $watcher->modifyEvents($watcher->getTriggeredEvents()[0] === Event::Read ? $after_read : $after_write);
            $events++;
        }
    }
    return $events;
});
