--TEST--
A signal that arrives while an asynchronous handler's exception unwinds runs before a wait sleeps
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, FailedPollWaitException};

pcntl_async_signals(true);
pcntl_signal(SIGTERM, function () use (&$handledCount) {
    $handledCount++;
});
pcntl_signal(SIGUSR1, function () {
    pcntl_sigprocmask(SIG_UNBLOCK, [SIGTERM]);
    // Unwinding closes $pipe and waits for the shell, so SIGTERM arrives after the last opcode.
    $pipe = popen('read line; kill -TERM ' . getmypid(), 'w');
    throw new DomainException('SIGUSR1');
});
on_each_backend(function (Context $context) use (&$handledCount) {
    $handledCount = 0;
    attempt('raise', fn() => raise(SIGUSR1));
    try {
        $context->wait(ms(1));
    } catch (FailedPollWaitException) {
        // Before PHP 8.4.27 and 8.5.12, the SIGTERM handler runs inside this wait.
    }
    show('SIGTERM handler calls', $handledCount);
    show('sleeps afterwards', sleeps($context));
});
?>
--EXPECT--
raise: DomainException: SIGUSR1
SIGTERM handler calls: 1
sleeps afterwards: true
