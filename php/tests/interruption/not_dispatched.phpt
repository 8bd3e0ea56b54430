--TEST--
A signal that waits for pcntl_signal_dispatch() ends one wait, and a dispatched one none
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\Context;

on_each_backend(function (Context $context) {
    pcntl_signal(SIGUSR1, fn() => print "handler\n");
    raise(SIGUSR1);
    attempt('queued', fn() => ready_soon($context));
    show('still queued', sleeps($context));
    pcntl_signal_dispatch();

    raise(SIGUSR1);
    pcntl_signal_dispatch();
    show('dispatched', sleeps($context));
    declare(ticks=1) {
        posix_kill(getmypid(), SIGUSR1);
    }
    show('dispatched by a tick', sleeps($context));
    pcntl_async_signals(true);
    raise(SIGUSR1);
    show('dispatched at once', sleeps($context));
    pcntl_async_signals(false);
});
?>
--EXPECT--
queued: Io\Poll\FailedPollWaitException(7): Poll wait failed
still queued: true
handler
handler
dispatched: true
handler
dispatched by a tick: true
handler
dispatched at once: true
