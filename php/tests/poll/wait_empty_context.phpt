--TEST--
An empty context waits like any other: without limit, until a signal
--EXTENSIONS--
pcntl
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\Context;

on_each_backend(function (Context $context) {
    under_signals(function () use ($context) {
        attempt('timed', fn() => ready_soon($context));
        attempt('unlimited', $context->wait(...));
    });
});
?>
--EXPECT--
timed: Io\Poll\FailedPollWaitException(7): Poll wait failed
unlimited: Io\Poll\FailedPollWaitException(7): Poll wait failed
