--TEST--
A signal that ends a wait inside a handler, where pcntl cannot dispatch it, also ends the next wait
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\Context;

pcntl_signal(SIGTERM, fn() => print "SIGTERM handler\n");
on_each_backend(function (Context $context) {
    pcntl_signal(SIGUSR1, function () use ($context) {
        pcntl_sigprocmask(SIG_UNBLOCK, [SIGTERM]);
        raise(SIGTERM);
        attempt('inside the handler', fn() => ready_soon($context));
    });
    pcntl_async_signals(false);
    raise(SIGUSR1);
    pcntl_signal_dispatch();
    attempt('synchronous', fn() => ready_soon($context));
    pcntl_signal_dispatch();

    pcntl_async_signals(true);
    raise(SIGUSR1);
    attempt('asynchronous', fn() => ready_soon($context));
    show('sleeps afterwards', sleeps($context));
});
?>
--EXPECT--
inside the handler: Io\Poll\FailedPollWaitException(7): Poll wait failed
synchronous: Io\Poll\FailedPollWaitException(7): Poll wait failed
SIGTERM handler
inside the handler: Io\Poll\FailedPollWaitException(7): Poll wait failed
SIGTERM handler
asynchronous: Io\Poll\FailedPollWaitException(7): Poll wait failed
sleeps afterwards: true
