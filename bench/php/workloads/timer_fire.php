<?php

// SPDX-License-Identifier: BSD-3-Clause
// Per timer: add 10,000 with timeouts of up to a millisecond, and collect them all.

declare(strict_types=1);

require __DIR__ . '/../harness.php';

use Io\Poll\{Context, Event, TimerHandle};
use Time\Duration;

$context = new Context();

measure(10_000, function () use ($context): int {
    for ($index = 0; $index < 10_000; $index++) {
        $timeout = Duration::fromMicroseconds($index * 7919 % 1000);
        $context->add(new TimerHandle($timeout), [Event::Timer], $index);
    }
    for ($fired = []; count($fired) < 10_000;) {
        foreach ($context->wait() as $watcher) {
            $fired[] = $watcher->getData();
            $watcher->remove();
        }
    }
    return count(array_flip($fired));
});
