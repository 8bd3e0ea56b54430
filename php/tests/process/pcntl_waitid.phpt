--TEST--
pcntl_waitid() gives a reaped child's status, and leaves it with WNOWAIT
--EXTENSIONS--
pcntl
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless(function_exists('pcntl_waitid'), 'needs PHP 8.4');
?>
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, ProcessHandle};

$context = new Context();
foreach (['P_PID', 'P_ALL'] as $type) {
    await_exit($context, new ProcessHandle($pid = fork(fn() => 4)));
    foreach ([WEXITED | WNOWAIT, WEXITED, WEXITED] as $flags) {
        $info = [];
        $found = pcntl_waitid(constant($type), $pid, $info, $flags);
        show($type, $found ? [$info['pid'] === $pid, $info['code'] === CLD_EXITED, $info['status']] : pcntl_errno() === PCNTL_ECHILD);
    }
}

await_exit($context, new ProcessHandle($pid = fork(fn() => 4)));
pcntl_waitid(P_PID, $pid, $recorded_info);
pcntl_waitid(P_PID, fork(fn() => 4), $kernel_info);
show('same fields and types', array_map(gettype(...), $recorded_info) === array_map(gettype(...), $kernel_info));
?>
--EXPECT--
P_PID: [true, true, 4]
P_PID: [true, true, 4]
P_PID: true
P_ALL: [true, true, 4]
P_ALL: [true, true, 4]
P_ALL: true
same fields and types: true
