<?php

// SPDX-License-Identifier: BSD-3-Clause
// What the workloads of the three frameworks share.

declare(strict_types=1);

const BATCH_SIZE = 20_000;
const TIMER_COUNT = 10_000;
const OPERATIONS_PER_ITERATION = 100;

/** Fails unless the framework has selected the loop of the extension that is loaded. */
function check_loop(object $loop): void
{
    $pattern = match (true) {
        extension_loaded('io_poll') => '/^PhpPoll/',
        extension_loaded('ev') => '/Ev(Driver|Loop)?$/',
        default => '/Select/',
    };
    check(preg_match($pattern, $loop::class) === 1, 'unexpected loop class ' . $loop::class);
}

/**
 * Call it after each BATCH_SIZE operations; the first batch is the warm-up. Returns BATCH_SIZE, or
 * prints the CPU time of one operation and exits. $isSliced suits only a workload without timers,
 * whose data is back in the caches after one iteration.
 */
function finish_batch(bool $isSliced = false): int
{
    static $startTime = null, $batchCount = 0;
    $elapsedTime = cpu_nanoseconds() - ($startTime ??= cpu_nanoseconds());
    if ($elapsedTime >= SAMPLE_NANOSECONDS) {
        printf("time %.2f\n", $elapsedTime / ($batchCount * BATCH_SIZE));
        exit;
    }
    if ($isSliced) {
        end_elapsed_slices($elapsedTime / SAMPLE_NANOSECONDS);
    }
    $batchCount++;
    return BATCH_SIZE;
}

/** Returns a callback that only counts its calls. */
function create_counting_callback(): Closure
{
    $remaining = BATCH_SIZE;
    return static function () use (&$remaining): void {
        if (--$remaining === 0) {
            $remaining = finish_batch(isSliced: true);
        }
    };
}

/**
 * Returns 1,000 sockets, all below stream_select()'s limit, of which 100 are readable.
 *
 * @return list<resource>
 */
function create_dispatch_sockets(): array
{
    return array_merge(...socket_pairs(500, 100));
}
