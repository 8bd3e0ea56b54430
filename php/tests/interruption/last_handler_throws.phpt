--TEST--
A signal that arrives during the last queued handler is delivered although that handler throws
--EXTENSIONS--
pcntl
posix
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_pcntl_requeues();
?>
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

pcntl_signal(SIGTERM, fn() => print "SIGTERM handler\n");
pcntl_signal(SIGUSR1, fn() => throw new DomainException('SIGUSR1'));
pcntl_signal(SIGHUP, fn() => raise(SIGUSR2));
pcntl_signal(SIGUSR2, function () {
    pcntl_sigprocmask(SIG_UNBLOCK, [SIGTERM]);
    raise(SIGTERM);
    throw new DomainException('SIGUSR2');
});
$cases = ['requeued' => [SIGUSR1, SIGUSR2], 'raised by a handler' => [SIGHUP], 'alone' => [SIGUSR2]];
foreach ($cases as $label => $signals) {
    echo "-- $label\n";
    raise(...$signals);
    for ($round = 0; $round < 3; $round++) {
        try {
            pcntl_signal_dispatch();
        } catch (DomainException $error) {
            echo $error->getMessage(), " handler threw\n";
        }
    }
}
?>
--EXPECT--
-- requeued
SIGUSR1 handler threw
SIGUSR2 handler threw
SIGTERM handler
-- raised by a handler
SIGUSR2 handler threw
SIGTERM handler
-- alone
SIGUSR2 handler threw
SIGTERM handler
