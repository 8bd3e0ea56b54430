<?php

// SPDX-License-Identifier: BSD-3-Clause
// Usage: workerman.php dispatch|cancel|fire

declare(strict_types=1);

require __DIR__ . '/../harness.php';
require __DIR__ . '/support.php';

$loop = new (Workerman\Worker::$eventLoopClass ?? Workerman\Events\Select::class)();
check_loop($loop);
$remaining = BATCH_SIZE;

switch ($argv[1]) {
    case 'dispatch':
        $callback = create_counting_callback();
        foreach (create_dispatch_sockets() as $socket) {
            $loop->onReadable($socket, $callback);
        }
        break;

    case 'cancel':
        $timeout = static fn() => check(false, 'a timer fired');
        $timers = array_map(static fn() => $loop->delay(60, $timeout), range(1, TIMER_COUNT));
        [[$socket], $peers] = socket_pairs(1, 1);
        $loop->onReadable($socket, static function () use ($loop, &$remaining, &$timers, $timeout): void {
            for ($count = 0; $count < OPERATIONS_PER_ITERATION; $count++) {
                $index = --$remaining * 7919 % TIMER_COUNT;
                $loop->offDelay($timers[$index]);
                $timers[$index] = $loop->delay(60, $timeout);
            }
            $remaining = $remaining ?: finish_batch();
        });
        break;

    case 'fire':
        $callback = static function () use ($loop, &$remaining, &$callback): void {
            $remaining = $remaining - 1 ?: finish_batch();
            $loop->delay($remaining * 7919 % 10_000 * 1e-6, $callback);
        };
        array_map($callback, range(1, TIMER_COUNT));
        break;
}
$loop->run();
check(false, 'the loop ended');
