--TEST--
Starting a program or logging does not decide which handle receives a signal
--EXTENSIONS--
posix
pcntl
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless(function_exists('pcntl_sigtimedwait'), 'needs pcntl_sigtimedwait()');
?>
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, SignalHandle};

on_each_backend(function (Context $context) {
    watch_handle($context, $handle = new SignalHandle([SIGTERM]));
    watch_handle($idleContext = new Context(), new SignalHandle([SIGTERM]));
    raise(SIGTERM);
    exec('true');
    show('exec()', [ready_now($context), delivered($handle), ready_now($idleContext)]);
    raise(SIGTERM);
    error_log('message', 3, '/dev/null');
    show('still pending after error_log()', pcntl_sigtimedwait([SIGTERM], $info, 0, 1) === SIGTERM);
}, 'supportsSignalHandles');
?>
--EXPECT--
exec(): [[handle=Signal], [SIGTERM], []]
still pending after error_log(): true
