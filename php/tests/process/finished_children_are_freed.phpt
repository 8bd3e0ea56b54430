--TEST--
Finished children leave no memory or record behind, however their resource ends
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

use Io\Poll\{Context, ProcessHandle};

$context = new Context();
$scenarios = [
    'dropped while running' => function () use ($context) {
        // Freeing the resource closes the pipe, which ends the child.
        return await_exit($context, ProcessHandle::fromProcess(proc_open(['cat'], [['pipe', 'r']], $pipes)))->getStatus();
    },
    'dropped after the report' => function () use ($context) {
        $process = proc_open(['true'], [], $pipes);
        return await_exit($context, ProcessHandle::fromProcess($process))->getStatus();
    },
    'closed without a handle' => fn() => proc_close(proc_open(['true'], [], $pipes)),
];
foreach ($scenarios as $name => $run_child) {
    $success_count = 0;
    for ($index = 0; $index < 120; $index++) {
        $memory_before = $index === 20 ? memory_get_usage() : $memory_before ?? 0;
        $success_count += $run_child() === 0;
    }
    $bytes_per_child = intdiv(max(0, memory_get_usage() - $memory_before), 100);
    show($name, [$success_count, $bytes_per_child < 16, pcntl_wait($status, WNOHANG)]);
}
?>
--EXPECT--
dropped while running: [120, true, -1]
dropped after the report: [120, true, -1]
closed without a handle: [120, true, -1]
