<?php

// SPDX-License-Identifier: BSD-3-Clause
// The workloads of scale.php. Each is a generator that yields once per iteration of the loop.

declare(strict_types=1);

namespace PhpPoll\Bench;

use Closure;
use Generator;
use React\EventLoop\Loop;
use Revolt\EventLoop;
use Workerman\{Events\Select, Worker};

const TIMED_ITERATION_COUNT = 500;

/** The operations that the workloads need, as each framework names them. */
final class LoopAdapter
{
    /**
     * @param Closure(resource, Closure): mixed $watch returns the argument of $unwatch, or null if that is the stream
     * @param Closure(float, Closure): mixed $addTimer returns the argument of $cancelTimer
     */
    private function __construct(
        public readonly object $loop,
        public readonly Closure $watch,
        public readonly Closure $unwatch,
        public readonly Closure $addTimer,
        public readonly Closure $cancelTimer,
    ) {
        check_loop($loop);
    }

    public static function create(string $framework): self
    {
        [$loop, $methods] = match ($framework) {
            'revolt' => [EventLoop::getDriver(), ['onReadable', 'cancel', 'delay', 'cancel']],
            'react' => [Loop::get(), ['addReadStream', 'removeReadStream', 'addTimer', 'cancelTimer']],
            'workerman' => [
                new (Worker::$eventLoopClass ?? Select::class)(),
                ['onReadable', 'offReadable', 'delay', 'offDelay'],
            ],
        };
        return new self($loop, ...array_map(static fn(string $method): Closure => $loop->$method(...), $methods));
    }
}

/** Runs the loop, and advances $steps once in each iteration. Exits when $steps ends. */
function run_steps(LoopAdapter $adapter, Generator $steps): void
{
    [[$socket], $peers] = socket_pairs(1, 1);
    $hasStarted = false;
    ($adapter->watch)($socket, static function () use ($steps, &$hasStarted): void {
        $hasStarted ? $steps->next() : $hasStarted = true;
        if (!$steps->valid()) {
            // On ext-ev, exit takes longer to free a million timers than the sample takes.
            pcntl_exec('/bin/true');
            check(false, 'pcntl_exec() failed');
        }
    });
    $adapter->loop->run();
    check(false, 'the loop ended');
}

/** Calls $step(index) once in each of $iterationCount iterations, and prints the longest iteration. */
function time_iterations(int $iterationCount, Closure $step): Generator
{
    $maxDuration = 0;
    $startTime = cpu_nanoseconds(false);
    for ($index = 0; $index < $iterationCount; $index++) {
        $step($index);
        yield;
        $endTime = cpu_nanoseconds(false);
        $maxDuration = max($maxDuration, $endTime - $startTime);
        $startTime = $endTime;
    }
    printf("slowest %.1f\n", $maxDuration / 1000);
}

/**
 * $count sockets include that of run_steps(). A tenth of them, or at most 100, are ready. First each
 * iteration replaces a connection, which reuses its fds. Then the time per event is measured.
 */
function dispatch_streams(LoopAdapter $adapter, int $count): Generator
{
    $readyCount = min(intdiv($count + 9, 10), 100);
    $callCount = 0;
    $callback = static function () use (&$callCount): void {
        $callCount++;
    };
    $watch = static fn(mixed $socket): mixed => ($adapter->watch)($socket, $callback) ?? $socket;
    [$sockets, $peers] = socket_pairs(intdiv($count, 2), $readyCount - 1);
    $sockets = array_slice([...$sockets, ...$peers], 0, $count - 1);
    array_map($watch, $sockets);
    yield;

    $watcher = $pair = null;
    $replaceConnection = static function (int $index) use ($adapter, $watch, &$watcher, &$pair): void {
        if ($pair !== null) {
            ($adapter->unwatch)($watcher);
            array_map(fclose(...), $pair);
        }
        $pair = $index + 1 < TIMED_ITERATION_COUNT ? array_merge(...socket_pairs(1)) : null;
        $watcher = $pair === null ? null : $watch($pair[0]);
    };
    yield from time_iterations(TIMED_ITERATION_COUNT, $replaceConnection);

    $startTime = cpu_nanoseconds();
    $callCount = $iterationCount = $elapsedTime = 0;
    do {
        end_elapsed_slices($elapsedTime / SAMPLE_NANOSECONDS);
        for ($index = 0; $index < 500; $index++, $iterationCount++) {
            yield;
        }
        $elapsedTime = cpu_nanoseconds() - $startTime;
    } while ($elapsedTime < SAMPLE_NANOSECONDS);
    check(abs($callCount - $iterationCount * ($readyCount - 1)) < $readyCount, 'an iteration missed a ready socket');
    printf("time %.2f\n", $elapsedTime / ($iterationCount * $readyCount));
}

/**
 * Each iteration adds 100 timeouts until there are $count. Each later iteration cancels and
 * replaces 50 of them, and adds 50 timers that are due at once. The time is per added timer.
 */
function churn_timers(LoopAdapter $adapter, int $count): Generator
{
    $timeout = static fn() => check(false, 'a timeout expired');
    $pendingCount = 0;
    $callback = static function () use (&$pendingCount): void {
        $pendingCount--;
    };
    $timers = array_fill(0, $count, null);
    $growthCount = intdiv($count, OPERATIONS_PER_ITERATION);
    $step = static function (int $number) use ($adapter, $count, $timeout, $callback, &$timers, &$pendingCount): void {
        $first = $number * OPERATIONS_PER_ITERATION;
        for ($index = $first; $index < $first + OPERATIONS_PER_ITERATION; $index++) {
            $seconds = 600 + $index * 7919 % 60_000 / 1000;
            if ($index < $count) {
                $timers[$index] = ($adapter->addTimer)($seconds, $timeout);
            } elseif ($index % 2 === 0) {
                ($adapter->cancelTimer)($timers[$index * 7919 % $count]);
                $timers[$index * 7919 % $count] = ($adapter->addTimer)($seconds, $timeout);
            } else {
                ($adapter->addTimer)(0.0, $callback);
                $pendingCount++;
            }
        }
    };
    // The first timer makes a peer load its classes.
    ($adapter->cancelTimer)(($adapter->addTimer)(600.0, $timeout));
    yield;

    $iterationCount = $growthCount + TIMED_ITERATION_COUNT;
    $startTime = cpu_nanoseconds();
    yield from time_iterations($iterationCount, $step);
    while ($pendingCount > 0) {
        yield;
    }
    printf("time %.2f\n", (cpu_nanoseconds() - $startTime) / ($iterationCount * OPERATIONS_PER_ITERATION));
}
