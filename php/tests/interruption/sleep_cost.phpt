--TEST--
A wait that sleeps changes the signal mask only while the script has a pcntl handler
--EXTENSIONS--
pcntl
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_linux();
exec('strace -o /dev/null true 2>&1', result_code: $code);
skip_unless($code === 0, 'needs strace');
?>
--FILE--
<?php
require __DIR__ . '/../support/system.inc';

use Io\Poll\{Context, SignalHandle};

const WAIT_COUNT = 200;

if ($argc > 1) {
    watch_handle($context = new Context(), new SignalHandle([SIGTERM]));
    pcntl_signal(SIGUSR1, fn() => null);
    if ($argv[1] === 'removed') {
        pcntl_signal(SIGUSR1, SIG_DFL);
    }
    for ($index = 0; $index < WAIT_COUNT; $index++) {
        $context->wait(ms(1));
    }
    exit;
}
foreach (['removed', 'installed'] as $handler) {
    $trace = shell_exec('strace -e trace=rt_sigprocmask sh -c ' . escapeshellarg(php_command(__FILE__, $handler)) . ' 2>&1');
    show("mask changes per wait, handler $handler", intdiv(substr_count($trace, 'rt_sigprocmask('), WAIT_COUNT));
}
?>
--EXPECT--
mask changes per wait, handler removed: 0
mask changes per wait, handler installed: 2
