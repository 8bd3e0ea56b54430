--TEST--
The resource of a reaped child keeps its status, and leaves the next process with that pid alone
--EXTENSIONS--
pcntl
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
exec('unshare --map-root-user --pid --fork --mount-proc sh -c "echo 9 >/proc/sys/kernel/ns_last_pid" 2>&1', result_code: $code);
skip_unless($code === 0, 'needs a pid namespace');
?>
--FILE--
<?php
require __DIR__ . '/../support/system.inc';

use Io\Poll\{Context, ProcessHandle};

if (getmypid() !== 1) {
    passthru('unshare --map-root-user --pid --fork --mount-proc sh -c ' . escapeshellarg(php_command(__FILE__)));
    exit;
}

function start_as(int $pid, string $script, &$pipes = null)
{
    file_put_contents('/proc/sys/kernel/ns_last_pid', $pid - 1);
    return proc_open(['sh', '-c', $script], [['pipe', 'r']], $pipes);
}

$context = new Context();
$old = start_as(100, 'exit 3');
await_exit($context, ProcessHandle::fromProcess($old));
$new = start_as(100, 'read line; exit 4', $pipes);
show('same pid', proc_get_status($new)['pid'] === 100);

show('terminate', proc_terminate($old, SIGKILL));
try {
    ProcessHandle::fromProcess($old);
} catch (ValueError) {
    echo "no second handle\n";
}

$handle = ProcessHandle::fromProcess($new);
fclose($pipes[0]);
show('new child', status_text(await_exit($context, $handle)->getStatus()));
show('old resource', [proc_get_status($old)['exitcode'], proc_close($old)]);
show('new record', [pcntl_wait($status), status_text($status)]);

// A handle reaps an exited child whose resource was dropped, but not that child's successor.
$dropped = start_as(200, 'exit 5');
$handle = ProcessHandle::fromProcess($dropped);
await_state(200, 'Z');
unset($dropped);
pcntl_wait($status);
$successor = start_as(200, 'exit 6');
await_state(200, 'Z');
unset($handle);
show('successor', proc_close($successor));
?>
--EXPECT--
same pid: true
terminate: false
no second handle
new child: exit 4
old resource: [3, 3]
new record: [100, exit 4]
successor: 6
