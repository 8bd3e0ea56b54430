--TEST--
proc_get_status(), proc_close() and proc_terminate() are right after the handle has reaped the child
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, ProcessHandle};

$context = new Context();
$makers = [
    'by resource' => ProcessHandle::fromProcess(...),
    'by pid' => fn($process) => new ProcessHandle(proc_get_status($process)['pid']),
];
$finished = function (string $command, callable $make) use ($context) {
    $process = proc_open("read line; $command", [['pipe', 'r']], $pipes);
    $handle = $make($process);
    fclose($pipes[0]);
    await_exit($context, $handle);
    return $process;
};
foreach ($makers as $name => $make) {
    foreach (['exit 7', 'kill -9 $$'] as $command) {
        ['running' => $running, 'exitcode' => $code, 'signaled' => $signaled, 'termsig' => $signal] = proc_get_status($finished($command, $make));
        show("$name, $command", [$running, $code, $signaled, $signal, proc_close($finished($command, $make))]);
    }
    show("$name, terminate", proc_terminate($finished('exit', $make)));
}
?>
--EXPECT--
by resource, exit 7: [false, 7, false, 0, 7]
by resource, kill -9 $$: [false, -1, true, 9, 9]
by resource, terminate: false
by pid, exit 7: [false, 7, false, 0, 7]
by pid, kill -9 $$: [false, -1, true, 9, 9]
by pid, terminate: false
