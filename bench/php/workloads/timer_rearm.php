<?php

// SPDX-License-Identifier: BSD-3-Clause
// Per timer: push one of 10,000 idle timeouts back, with a wait after every hundred.

declare(strict_types=1);

require __DIR__ . '/../harness.php';

use Io\Poll\{Context, Event, TimerHandle};
use Time\Duration;

$context = new Context();
$idle = new TimerHandle(Duration::fromSeconds(60));
$watchers = array_map(fn(int $index): Io\Poll\Watcher => $context->add($idle, [Event::Timer], $index), range(0, 9999));

measure(10_000, function () use ($context, $watchers): int {
    $zero = Duration::fromSeconds(0);
    for ($count = $fired = 0; $count < 10_000; $count++) {
        $watchers[$count * 7919 % 10_000]->modifyEvents([Event::Timer]);
        if ($count % 100 === 0) {
            $fired += count($context->wait($zero));
        }
    }
    return $count - $fired;
});
