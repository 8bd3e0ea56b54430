--TEST--
When the last handle goes, a pending signal runs its handler or is discarded
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\SignalHandle;

$queued = defined('SIGRTMIN') ? SIGRTMIN + 1 : SIGUSR1;
$handle = new SignalHandle([SIGTERM, SIGHUP, $queued]);
raise(SIGTERM, SIGHUP, $queued, $queued);
unset($handle);
echo "discarded\n";

pcntl_signal(SIGUSR1, fn() => print "the earlier handler\n");
$handle = new SignalHandle([SIGUSR1, SIGUSR2]);
pcntl_signal(SIGUSR2, fn() => print "the later handler\n");
raise(SIGUSR1, SIGUSR2);
pcntl_signal_dispatch();
echo "held off\n";
unset($handle);
pcntl_signal_dispatch();

pcntl_signal(SIGUSR1, SIG_DFL);
$handle = new SignalHandle([SIGUSR1, SIGUSR2]);
pcntl_signal(SIGUSR2, SIG_DFL);
raise(SIGUSR1, SIGUSR2);
unset($handle);
echo "discarded after SIG_DFL\n";

$handle = new SignalHandle([SIGTERM, SIGHUP]);
pcntl_sigprocmask(SIG_BLOCK, [SIGTERM, SIGHUP]);
raise(SIGTERM, SIGHUP);
unset($handle);
pcntl_sigprocmask(SIG_UNBLOCK, [SIGTERM, SIGHUP]);
echo "discarded though blocked\n";

pcntl_waitpid(fork(fn() => raise(SIGTERM)), $status);
show('the default action is back', status_text($status));

$handle = new SignalHandle([SIGTERM]);
raise(SIGTERM);
register_shutdown_function(fn() => print "the end\n");
?>
--EXPECT--
discarded
held off
the earlier handler
the later handler
discarded after SIG_DFL
discarded though blocked
the default action is back: signal 15
the end
