--TEST--
A watched signal is still reported after the script tries to unblock it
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

use Io\Poll\{Context, SignalHandle};

watch_handle($context = new Context(), $handle = new SignalHandle([SIGTERM]));
foreach (['SIG_UNBLOCK' => [SIGTERM], 'SIG_SETMASK' => [SIGHUP]] as $how => $signals) {
    raise(SIGTERM);
    pcntl_sigprocmask(constant($how), $signals);
    show("$how, pending", [ready_now($context), delivered($handle)]);
    pcntl_sigprocmask(constant($how), $signals);
    raise(SIGTERM);
    show("$how, sent later", [ready_now($context), delivered($handle), blocked()]);
}
?>
--EXPECT--
SIG_UNBLOCK, pending: [[handle=Signal], [SIGTERM]]
SIG_UNBLOCK, sent later: [[handle=Signal], [SIGTERM], [SIGTERM]]
SIG_SETMASK, pending: [[handle=Signal], [SIGTERM]]
SIG_SETMASK, sent later: [[handle=Signal], [SIGTERM], [SIGHUP, SIGTERM]]
