--TEST--
A tick function's block of a watched signal outlasts the handle, even if pcntl dispatches in that tick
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

use Io\Poll\SignalHandle;

$actions = [
    'after pcntl_signal()' => fn() => pcntl_signal(SIGUSR1, fn() => print "handler\n"),
    'after a signal' => fn() => raise(SIGUSR1),
];
register_tick_function(function () use (&$hasBlocked) {
    $hasBlocked ??= pcntl_sigprocmask(SIG_BLOCK, [SIGUSR2]);
});
foreach ($actions as $label => $action) {
    $handle = new SignalHandle([SIGUSR2]);
    $action();
    $hasBlocked = null;
    declare(ticks=1) {
        usleep(1);
    }
    $handle->close();
    show($label, blocked());
    pcntl_sigprocmask(SIG_UNBLOCK, [SIGUSR2]);
}
?>
--EXPECT--
after pcntl_signal(): [SIGUSR2]
handler
after a signal: [SIGUSR2]
