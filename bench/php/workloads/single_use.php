<?php

// SPDX-License-Identifier: BSD-3-Clause
// Per context: make one on the backend that the argument names, and wait once for one ready socket.

declare(strict_types=1);

require __DIR__ . '/../harness.php';

use Io\Poll\{Backend, Context, Event};

[[$stream], $peers] = socket_pairs(1, 1);
$backend = constant(Backend::class . '::' . $argv[1]);

measure(1000, function () use ($stream, $backend): int {
    for ($count = $events = 0; $count < 1000; $count++) {
        $context = new Context($backend);
        $context->add(new StreamPollHandle($stream), [Event::Read]);
        $events += count($context->wait());
    }
    return $events;
});
