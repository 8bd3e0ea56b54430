--TEST--
Blocking a watched signal and restoring the saved mask leaves it unblocked in the end
--EXTENSIONS--
pcntl
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

$handle = new Io\Poll\SignalHandle([SIGTERM]);
pcntl_sigprocmask(SIG_BLOCK, [SIGTERM], $saved);
pcntl_sigprocmask(SIG_SETMASK, $saved);
unset($handle);
pcntl_sigprocmask(SIG_BLOCK, [SIGHUP], $mask);
show('blocked', in_array(SIGTERM, $mask));
?>
--EXPECT--
blocked: false
