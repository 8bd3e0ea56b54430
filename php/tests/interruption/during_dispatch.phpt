--TEST--
A signal that arrives during a dispatch or during pcntl_signal() ends the next wait
--EXTENSIONS--
posix
pcntl
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, FailedPollWaitException};

pcntl_signal(SIGTERM, fn() => print "SIGTERM handler\n");
pcntl_signal(SIGUSR1, fn() => raise(SIGTERM));
on_each_backend(function (Context $context) {
    try {
        declare(ticks=1) {
            posix_kill(getmypid(), SIGUSR1);
            $context->wait(ms(20_000));
        }
    } catch (FailedPollWaitException $error) {
        show('ticks', $error->getCode() === $error::ERROR_INTERRUPTED);
    }
    pcntl_signal_dispatch();

    raise(SIGUSR1);
    pcntl_signal_dispatch();
    attempt('explicit', fn() => ready_soon($context));
    pcntl_signal_dispatch();

    pcntl_sigprocmask(SIG_BLOCK, [SIGHUP]);
    raise(SIGHUP);
    pcntl_signal(SIGHUP, fn() => print "SIGHUP handler\n");
    pcntl_sigprocmask(SIG_UNBLOCK, [SIGHUP]);
    attempt('pending', fn() => ready_soon($context));
    pcntl_signal_dispatch();
});
?>
--EXPECT--
ticks: true
SIGTERM handler
explicit: Io\Poll\FailedPollWaitException(7): Poll wait failed
SIGTERM handler
pending: Io\Poll\FailedPollWaitException(7): Poll wait failed
SIGHUP handler
