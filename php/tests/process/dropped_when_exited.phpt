--TEST--
The status is not lost when the resource of a child that has exited is dropped before any wait
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_linux();
?>
--FILE--
<?php
require __DIR__ . '/../support/system.inc';

use Io\Poll\{Context, ProcessHandle};

$process = proc_open('exit 2', [], $pipes);
$handle = ProcessHandle::fromProcess($process);
await_state($handle->getPid(), 'Z');
unset($process);
await_exit(new Context(), $handle);
show('reported', [status_text($handle->getStatus()), process_state($handle->getPid())]);
?>
--EXPECT--
reported: [exit 2, gone]
