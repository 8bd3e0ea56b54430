--TEST--
Each of pcntl's waits gives a reaped child's status, once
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

use Io\Poll\{Context, ProcessHandle};

$waits = [
    'by pid' => fn($pid, &$status) => pcntl_waitpid($pid, $status),
    'without blocking' => fn($pid, &$status) => pcntl_waitpid($pid, $status, WNOHANG),
    'any' => fn($pid, &$status) => pcntl_waitpid(-1, $status),
    'our group' => fn($pid, &$status) => pcntl_waitpid(0, $status),
    'a group' => fn($pid, &$status) => pcntl_waitpid(-posix_getpgrp(), $status),
    'pcntl_wait' => fn($pid, &$status) => pcntl_wait($status),
    'by name' => fn($pid, &$status) => pcntl_waitpid(status: $status, process_id: $pid),
];
// Group 1 could not be told from "any".
posix_setpgid(0, 0);
$context = new Context();
foreach ($waits as $name => $wait) {
    await_exit($context, new ProcessHandle($pid = fork(fn() => 4)));
    show($name, [process_state($pid), $wait($pid, $status) === $pid, status_text($status), $wait($pid, $status), pcntl_errno() === PCNTL_ECHILD]);
}

await_exit($context, new ProcessHandle($pid = fork(fn() => 4)));
pcntl_waitpid($pid, $status, 0, $usage);
await_exit($context, new ProcessHandle(fork(fn() => 4)));
pcntl_wait($status, 0, $anyUsage);
pcntl_waitpid(fork(fn() => 4), $status, 0, $plainUsage);
show('usage', [$usage['ru_maxrss'] > 0, $anyUsage['ru_maxrss'] > 0, array_keys($usage) === array_keys($plainUsage)]);
?>
--EXPECT--
by pid: [gone, true, exit 4, -1, true]
without blocking: [gone, true, exit 4, -1, true]
any: [gone, true, exit 4, -1, true]
our group: [gone, true, exit 4, -1, true]
a group: [gone, true, exit 4, -1, true]
pcntl_wait: [gone, true, exit 4, -1, true]
by name: [gone, true, exit 4, -1, true]
usage: [true, true, true]
