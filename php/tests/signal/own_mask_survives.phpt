--TEST--
What the script blocks or unblocks while a handle lives holds once the handle has gone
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

pcntl_sigprocmask(SIG_BLOCK, [SIGUSR2]);
$handle = new SignalHandle([SIGUSR1, SIGUSR2, SIGTERM]);
pcntl_sigprocmask(SIG_BLOCK, [SIGUSR1]);
pcntl_sigprocmask(SIG_UNBLOCK, [SIGUSR2]);

// The usual way to guard a few lines changes nothing.
pcntl_sigprocmask(SIG_BLOCK, [SIGHUP], $saved);
pcntl_sigprocmask(SIG_SETMASK, $saved);
unset($handle);
show('blocked', blocked());
?>
--EXPECT--
blocked: [SIGUSR1]
