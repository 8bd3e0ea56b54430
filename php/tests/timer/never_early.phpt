--TEST--
A timer counts from add() or the latest modification, and never fires early
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, Event, TimerHandle};
use Time\Duration;

on_each_backend(function (Context $context) {
    $handle = new TimerHandle(Duration::fromMicroseconds(300));
    $early = 0;
    for ($round = 0; $round < 100; $round++) {
        $started = hrtime(true);
        $watcher = watch_handle($context, $handle);
        if ($round % 2) {
            for ($end = $started + mt_rand(0, 400_000); hrtime(true) < $end;);
            $started = hrtime(true);
            $watcher->modifyEvents([Event::Timer]);
        }
        while (!$context->wait($round % 4 < 2 ? ms(0) : null));
        $early += hrtime(true) - $started < 300_000;
        $watcher->remove();
    }
    show('early', $early);
});
?>
--EXPECT--
early: 0
