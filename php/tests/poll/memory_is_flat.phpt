--TEST--
Modifying, removing and adding again do not grow memory
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    [$stream, $peer] = readable_pair();
    $churn = function () use ($context, $stream) {
        for ($round = 0; $round < 2000; $round++) {
            $watcher = watch($context, $stream, [Event::Read, Event::OneShot], [$round]);
            $context->wait();
            $watcher->modifyEvents([Event::Read, Event::Write]);
            $context->wait();
            $watcher->remove();
        }
        return memory_get_usage();
    };
    $churn();
    show('growth', -$churn() + $churn());
});
?>
--EXPECT--
growth: 0
