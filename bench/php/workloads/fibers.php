<?php

// SPDX-License-Identifier: BSD-3-Clause
// Per event: a fiber for each of 1,000 sockets awaits it, reads a byte and passes it on.

declare(strict_types=1);

require __DIR__ . '/../harness.php';

use Io\Poll\{Context, Event};

const SOCKETS = 1000;

/** @param resource $stream */
function await_readable(Context $context, $stream): void
{
    $watcher = $context->add(new StreamPollHandle($stream), [Event::Read], Fiber::getCurrent());
    Fiber::suspend();
    $watcher->remove();
}

$context = create_reused_context(SOCKETS);
[$streams, $peers] = socket_pairs(SOCKETS, 100);
$passed = 0;

foreach ($streams as $index => $stream) {
    $next = $peers[($index + 1) % SOCKETS];
    $fiber = new Fiber(function () use ($context, $stream, $next, &$passed): never {
        while (true) {
            await_readable($context, $stream);
            $passed += fwrite($next, fread($stream, 1));
        }
    });
    $fiber->start();
}

measure(50 * 100, function () use ($context, &$passed): int {
    $passed = 0;
    for ($turn = 0; $turn < 50; $turn++) {
        foreach ($context->wait() as $watcher) {
            $watcher->getData()->resume();
        }
    }
    return $passed;
});
