<?php

// SPDX-License-Identifier: BSD-3-Clause
// Usage: revolt.php dispatch|cancel|fire|defer|suspend

declare(strict_types=1);

use Revolt\EventLoop;

require __DIR__ . '/../harness.php';
require __DIR__ . '/support.php';

check_loop(EventLoop::getDriver());
$remaining = BATCH_SIZE;

switch ($argv[1]) {
    case 'dispatch':
        $callback = create_counting_callback();
        foreach (create_dispatch_sockets() as $socket) {
            EventLoop::onReadable($socket, $callback);
        }
        break;

    case 'cancel':
        $timeout = static fn() => check(false, 'a timer fired');
        $timers = array_map(static fn() => EventLoop::delay(60, $timeout), range(1, TIMER_COUNT));
        [[$socket], $peers] = socket_pairs(1, 1);
        EventLoop::onReadable($socket, static function () use (&$remaining, &$timers, $timeout): void {
            for ($count = 0; $count < OPERATIONS_PER_ITERATION; $count++) {
                $index = --$remaining * 7919 % TIMER_COUNT;
                EventLoop::cancel($timers[$index]);
                $timers[$index] = EventLoop::delay(60, $timeout);
            }
            $remaining = $remaining ?: finish_batch();
        });
        break;

    case 'fire':
        $callback = static function () use (&$remaining, &$callback): void {
            $remaining = $remaining - 1 ?: finish_batch();
            EventLoop::delay($remaining * 7919 % 10_000 * 1e-6, $callback);
        };
        array_map($callback, range(1, TIMER_COUNT));
        break;

    case 'defer':
        $callback = static function () use (&$remaining, &$callback): void {
            $remaining = $remaining - 1 ?: finish_batch();
            EventLoop::defer($callback);
        };
        array_map($callback, range(1, OPERATIONS_PER_ITERATION));
        break;

    case 'suspend':
        // A ring of 400 fibers passes on 100 bytes.
        [$sockets, $peers] = socket_pairs(400, 100);
        foreach ($sockets as $index => $socket) {
            EventLoop::queue(static function (mixed $next) use (&$remaining, $socket): void {
                $suspension = EventLoop::getSuspension();
                $callbackId = EventLoop::onReadable($socket, static fn() => $suspension->resume());
                while (true) {
                    EventLoop::enable($callbackId);
                    $suspension->suspend();
                    EventLoop::disable($callbackId);
                    fwrite($next, fread($socket, 8192));
                    $remaining = $remaining - 1 ?: finish_batch();
                }
            }, $peers[($index + 1) % count($peers)]);
        }
        break;
}
EventLoop::run();
check(false, 'the loop ended');
