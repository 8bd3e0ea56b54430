<?php

// SPDX-License-Identifier: BSD-3-Clause
// Per connection: open a socket pair, add one end, take one event, remove it and close both.

declare(strict_types=1);

require __DIR__ . '/../harness.php';

use Io\Poll\{Context, Event};

$context = new Context();

measure(1000, function () use ($context): int {
    for ($count = $events = 0; $count < 1000; $count++) {
        [$stream, $peer] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
        $watcher = $context->add(new StreamPollHandle($stream), [Event::Write]);
        $events += count($context->wait());
        $watcher->remove();
        fclose($stream);
        fclose($peer);
    }
    return $events;
});
