--TEST--
pcntl_sigwaitinfo() and pcntl_sigtimedwait() work as before, with a handle's signals or others
--EXTENSIONS--
pcntl
posix
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless(function_exists('pcntl_sigwaitinfo'), 'needs pcntl_sigwaitinfo()');
?>
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, SignalHandle};

watch_handle($context = new Context(), $handle = new SignalHandle([SIGUSR1]));
pcntl_sigprocmask(SIG_BLOCK, [SIGUSR2]);
raise(SIGUSR1, SIGUSR2);
show('another signal', [pcntl_sigwaitinfo([SIGUSR2], $info) === SIGUSR2, $info['pid'] === getmypid()]);
show('the handle keeps its own', [ready_now($context), delivered($handle)]);

raise(SIGUSR1);
show('its signal', pcntl_sigtimedwait([SIGUSR1], $info, 30) === SIGUSR1);
show('taken from the handle', [ready_now($context), delivered($handle)]);
show('none pending', pcntl_sigtimedwait([SIGUSR1, SIGUSR2], $info, 0, 1000) > 0);
?>
--EXPECT--
another signal: [true, true]
the handle keeps its own: [[handle=Signal], [SIGUSR1]]
its signal: true
taken from the handle: [[], []]
none pending: false
