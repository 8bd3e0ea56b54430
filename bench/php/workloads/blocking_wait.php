<?php

// SPDX-License-Identifier: BSD-3-Clause
// Per wait() that sleeps: a child process writes a byte every 100 microseconds, and fread() takes it.

declare(strict_types=1);

require __DIR__ . '/../harness.php';

$writer = [PHP_BINARY, '-n', '-r', 'do { usleep(100); } while (@fwrite(STDOUT, "x"));'];
$process = proc_open($writer, [1 => ['pipe', 'w']], $pipes);
$context = new Io\Poll\Context();
$context->add(new StreamPollHandle($pipes[1]), [Io\Poll\Event::Read]);
$timeout = Time\Duration::fromSeconds(60);
$waitCount = 0;

// A sleeping process uses little CPU time, so the usual sample would last for seconds.
measure(100, function () use ($context, $pipes, $timeout, &$waitCount): int {
    for ($index = $eventCount = 0; $index < 100; $index++, $waitCount++) {
        $eventCount += count($context->wait($timeout));
        fread($pipes[1], 8192);
    }
    return $eventCount;
}, SAMPLE_NANOSECONDS / 10);
check(getrusage()['ru_nvcsw'] >= 0.9 * $waitCount, 'fewer than 90% of the waits slept');
fclose($pipes[1]);
proc_close($process);
