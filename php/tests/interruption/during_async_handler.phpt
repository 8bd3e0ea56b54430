--TEST--
A signal that arrives during an asynchronous handler ends the wait, and its handler runs
--EXTENSIONS--
pcntl
posix
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_linux();
?>
--FILE--
<?php
require __DIR__ . '/../support/system.inc';

use Io\Poll\Context;

pcntl_async_signals(true);
pcntl_signal(SIGTERM, fn() => print "SIGTERM handler\n");
on_each_backend(function (Context $context) {
    foreach (['blocked' => SIG_BLOCK, 'unblocked' => SIG_UNBLOCK] as $label => $mode) {
        pcntl_signal(SIGUSR1, function () use ($mode) {
            pcntl_sigprocmask($mode, [SIGTERM]);
            raise(SIGTERM);
        });
        $sender = once_asleep(fn($parent) => posix_kill($parent, SIGUSR1));
        attempt("$label, inside wait()", fn() => ready_soon($context));
        pcntl_waitpid($sender, $status);
    }
    raise(SIGUSR1);
    attempt('unblocked, before wait()', fn() => ready_soon($context));
    show('sleeps afterwards', sleeps($context));
});
?>
--EXPECT--
SIGTERM handler
blocked, inside wait(): Io\Poll\FailedPollWaitException(7): Poll wait failed
SIGTERM handler
unblocked, inside wait(): Io\Poll\FailedPollWaitException(7): Poll wait failed
SIGTERM handler
unblocked, before wait(): Io\Poll\FailedPollWaitException(7): Poll wait failed
sleeps afterwards: true
