--TEST--
A saved mask restores the script's blocks, and none that was only a handle's
--EXTENSIONS--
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

$handle = new SignalHandle([SIGTERM]);
pcntl_sigprocmask(SIG_BLOCK, [SIGTERM], $outerMask);
pcntl_sigprocmask(SIG_BLOCK, [SIGHUP], $innerMask);
show('saved', [signal_names($outerMask), signal_names($innerMask)]);
pcntl_sigprocmask(SIG_SETMASK, $innerMask);
$handle->close();
show('closed inside the outer guard', blocked());
pcntl_sigprocmask(SIG_SETMASK, $outerMask);
show('outer', blocked());
pcntl_sigprocmask(SIG_SETMASK, $innerMask);
show('inner', blocked());

$memoryUsage = memory_get_usage();
for ($round = 0; $round < 2000; $round++) {
    pcntl_sigprocmask(SIG_BLOCK, [SIGHUP], $mask);
    pcntl_sigprocmask(SIG_SETMASK, $mask);
}
show('unused masks are freed', memory_get_usage() - $memoryUsage < 20_000);
pcntl_sigprocmask(SIG_SETMASK, $outerMask);
show('outer again', blocked());
?>
--EXPECT--
saved: [[SIGTERM], [SIGTERM]]
closed inside the outer guard: [SIGTERM]
outer: []
inner: [SIGTERM]
unused masks are freed: true
outer again: []
