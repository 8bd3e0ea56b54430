--TEST--
The system calls per spawn do not grow with the number of live children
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

const CHILD_COUNT = 100;

if ($argc > 1) {
    for ($index = 0; $index < CHILD_COUNT; $index++) {
        $processes[] = proc_open(['cat'], [['pipe', 'r']], $pipes);
    }
    for ($index = 0; $index < CHILD_COUNT; $index++) {
        pclose(popen(':', 'r'));
    }
    array_map(proc_close(...), $processes);
    exit;
}
$trace = shell_exec('strace -e trace=waitid -e signal=none sh -c ' . escapeshellarg(php_command(__FILE__, 'traced')) . ' 2>&1');
$calls_per_spawn = substr_count($trace, 'waitid(') / (2 * CHILD_COUNT);
show('between 1 and 8 waitid() calls per spawn', $calls_per_spawn >= 1 && $calls_per_spawn <= 8 ? true : $calls_per_spawn);
?>
--EXPECT--
between 1 and 8 waitid() calls per spawn: true
