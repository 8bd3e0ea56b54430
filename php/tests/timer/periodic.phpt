--TEST--
A periodic timer keeps to its grid, and reports missed periods once
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, Event, TimerHandle};
use Time\Duration;

on_each_backend(function (Context $context) {
    $before = hrtime(true);
    $watcher = $context->add(new TimerHandle(ms(20), true), [Event::Timer, Event::OneShot], 'tick');
    $after = hrtime(true);
    let_pass(70);
    $reports = $offGrid = 0;
    for ($round = 0; $round < 3; $round++) {
        $reports += count($context->wait());
        // The next deadline lies between these two, and so must a point of the grid.
        [$asked, $left, $answered] = [hrtime(true), $context->getTimeout()->nanoseconds, hrtime(true)];
        $offGrid += $left > 0 && floor(($answered + $left - $before) / 20e6) < ceil(($asked + $left - $after) / 20e6);
    }
    show('reports', $reports);
    show('missed periods were not made up for', hrtime(true) - $before >= 100e6);
    show('off the grid', $offGrid);
    $watcher->remove();

    $context->add(new TimerHandle(Duration::fromNanoseconds(1), true), [Event::Timer], 'fast');
    let_pass(10);
    show('ten million periods', ready_now($context));
});
?>
--EXPECT--
reports: 3
missed periods were not made up for: true
off the grid: 0
ten million periods: [fast=Timer]
