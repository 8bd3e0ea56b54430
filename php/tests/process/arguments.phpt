--TEST--
A ProcessHandle needs a process that exists
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_64_bit();
?>
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\ProcessHandle;

$process = proc_open(['cat'], [['pipe', 'r']], $pipes);
$pid = proc_get_status($process)['pid'];
$handle = ProcessHandle::fromProcess($process);
show('from the resource', [$handle->getPid() === $pid, $handle->getStatus()]);
attempt('again', fn() => $handle->__construct($pid));
proc_close($process);
foreach (['zero' => 0, 'negative' => -1, 'too high' => 2 ** 31, 'reaped' => $pid] as $name => $number) {
    attempt($name, fn() => new ProcessHandle($number));
}
foreach (['closed' => $process, 'a stream' => STDERR, 'a number' => $pid] as $name => $argument) {
    attempt($name, fn() => ProcessHandle::fromProcess($argument));
}
?>
--EXPECTF--
from the resource: [true, null]
again: Error: Io\Poll\ProcessHandle object is already constructed
zero: ValueError: Io\Poll\ProcessHandle::__construct(): Argument #1 ($pid) must be greater than 0
negative: ValueError: Io\Poll\ProcessHandle::__construct(): Argument #1 ($pid) must be greater than 0
too high: ValueError: Io\Poll\ProcessHandle::__construct(): Argument #1 ($pid) must be less than or equal to 2147483647
reaped: ValueError: Io\Poll\ProcessHandle::__construct(): Argument #1 ($pid) must be the id of a running process: No such process
closed: TypeError: Io\Poll\ProcessHandle::fromProcess(): %s
a stream: TypeError: Io\Poll\ProcessHandle::fromProcess(): %s
a number: TypeError: Io\Poll\ProcessHandle::fromProcess(): Argument #1 ($process) must be of type resource, int given
