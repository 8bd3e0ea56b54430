--TEST--
However pcntl dispatches, the mask that it restores leaves each block with its owner
--EXTENSIONS--
posix
pcntl
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_linux();
?>
--FILE--
<?php
require __DIR__ . '/../support/system.inc';

use Io\Poll\SignalHandle;

$dispatchers = [
    'explicit' => fn() => [raise(SIGUSR1), pcntl_signal_dispatch()],
    'async' => fn() => [pcntl_async_signals(true), raise(SIGUSR1), pcntl_async_signals(false)],
    'ticks' => function () {
        declare(ticks=1) {
            posix_kill(getmypid(), SIGUSR1);
        }
    },
];
pcntl_signal(SIGUSR2, function () use (&$callCount) {
    $callCount++;
});
foreach ($dispatchers as $name => $dispatch) {
    $callCount = 0;
    $closed = new SignalHandle([SIGUSR2, SIGTERM]);
    $kept = new SignalHandle([SIGHUP]);
    pcntl_sigprocmask(SIG_BLOCK, [SIGHUP]);
    raise(SIGUSR2);
    pcntl_signal(SIGUSR1, function () use ($closed, &$opened) {
        $closed->close();
        $opened = new SignalHandle([SIGINT]);
        pcntl_signal(SIGHUP, SIG_DFL);
    });
    $dispatch();
    $afterDispatch = blocked();
    $opened->close();
    $kept->close();
    pcntl_signal_dispatch();
    show($name, [$afterDispatch, blocked(), $callCount]);
    pcntl_sigprocmask(SIG_UNBLOCK, [SIGHUP]);
}

pcntl_sigprocmask(SIG_BLOCK, [SIGILL]);
new SignalHandle([SIGTERM]);
show('with SIGILL blocked', blocked() === [SIGILL]);
?>
--EXPECT--
explicit: [[SIGHUP, SIGINT], [SIGHUP], 1]
async: [[SIGHUP, SIGINT], [SIGHUP], 1]
ticks: [[SIGHUP, SIGINT], [SIGHUP], 1]
with SIGILL blocked: true
