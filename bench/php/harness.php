<?php

// SPDX-License-Identifier: BSD-3-Clause
// What the workloads share. Each is a script that takes one sample and prints "time NANOSECONDS".

declare(strict_types=1);

const SAMPLE_NANOSECONDS = 120_000_000;
const SLICES_PER_SAMPLE = 12;

/**
 * Repeats $batch, which returns how many operations it did, and prints the CPU time of one.
 * Fails unless every batch does exactly $operations.
 *
 * @param Closure(): int $batch
 */
function measure(int $operations, Closure $batch, int $sampleNanoseconds = SAMPLE_NANOSECONDS): void
{
    for ($total = $spent = 0; $spent < $sampleNanoseconds; $total += $operations) {
        // The other samples have displaced this one's data from the caches.
        if (end_elapsed_slices($spent / $sampleNanoseconds) || $total === 0) {
            check($batch() === $operations, 'the warm-up did not do all its work');
            $started = cpu_nanoseconds() - $spent;
        }
        check($batch() === $operations, 'a batch did not do all its work');
        $spent = cpu_nanoseconds() - $started;
    }
    printf("time %.2f\n", $spent / $total);
}

/**
 * Lets the other samples of the round run until they have reached $progress too, which is the
 * measured fraction of the sample. Returns true if they ran. slices.py defines the protocol.
 */
function end_elapsed_slices(float $progress): bool
{
    static $sliceCount = 0;
    $initialCount = $sliceCount;
    for (; $sliceCount <= $progress * SLICES_PER_SAMPLE && getenv('PHP_POLL_BENCH_SLICES'); $sliceCount++) {
        echo "\n";
        check(fgets(STDIN) !== false, 'the round was cancelled');
    }
    return $sliceCount > $initialCount;
}

function check(bool $condition, string $complaint): void
{
    if (!$condition) {
        fwrite(STDERR, "$complaint\n");
        exit(1);
    }
}

/** User and system time of this process and, by default, of the children that it has waited for. */
function cpu_nanoseconds(bool $includesChildren = true): int
{
    $microseconds = 0;
    foreach ($includesChildren ? [getrusage(), getrusage(1)] : [getrusage()] as $usage) {
        $microseconds += ($usage['ru_utime.tv_sec'] + $usage['ru_stime.tv_sec']) * 1_000_000
            + $usage['ru_utime.tv_usec'] + $usage['ru_stime.tv_usec'];
    }
    return $microseconds * 1000;
}

/**
 * Non-blocking socket pairs. In $ready of them, evenly spread, the first end has a byte to read.
 *
 * @return array{list<resource>, list<resource>} the first ends, and their peers
 */
function socket_pairs(int $count, int $ready = 0): array
{
    $streams = $peers = [];
    for ($index = 0; $index < $count; $index++) {
        $pair = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
        check($pair !== false, 'out of descriptors; raise ulimit -n');
        [$streams[], $peers[]] = $pair;
        stream_set_blocking($pair[0], false);
    }
    for ($index = 0; $index < $ready; $index++) {
        fwrite($peers[intdiv($index * $count, $ready)], 'x');
    }
    return [$streams, $peers];
}

/**
 * Returns a context in the state of a running server's: it has watched $count sockets, which were
 * then removed and closed. The next $count socket pairs reuse their fds.
 */
function create_reused_context(int $count): Io\Poll\Context
{
    $context = new Io\Poll\Context();
    [$streams, $peers] = socket_pairs($count);
    $watchers = watch_streams($context, $streams);
    $context->wait(Time\Duration::fromSeconds(0));
    array_map(static fn(Io\Poll\Watcher $watcher) => $watcher->remove(), $watchers);
    array_map(fclose(...), [...$streams, ...$peers]);
    return $context;
}

/**
 * Watches each stream for reading, with its index as the data.
 *
 * @param list<resource> $streams
 * @return list<Io\Poll\Watcher>
 */
function watch_streams(Io\Poll\Context $context, array $streams): array
{
    $watchers = [];
    foreach ($streams as $index => $stream) {
        $watchers[] = $context->add(new StreamPollHandle($stream), [Io\Poll\Event::Read], $index);
    }
    return $watchers;
}
