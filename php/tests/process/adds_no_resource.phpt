--TEST--
A handle adds no resource, and does not keep a dropped process open
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_linux();
?>
--FILE--
<?php
require __DIR__ . '/../support/system.inc';

use Io\Poll\ProcessHandle;

$process = proc_open(['cat'], [['pipe', 'r']], $pipes);
$resource_ids = array_keys(get_resources());
$handle = ProcessHandle::fromProcess($process);
show('same resources', array_keys(get_resources()) === $resource_ids);
unset($process);
show('pipe is open', is_resource($pipes[0]));
await_state($handle->getPid(), 'Z');
?>
--EXPECT--
same resources: true
pipe is open: false
