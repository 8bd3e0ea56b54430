--TEST--
The signal of max_execution_time is refused, and the limit works beside handles for the other timer signals
--EXTENSIONS--
pcntl
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\SignalHandle;

$handles = [];
foreach ([SIGALRM, SIGPROF, ...(defined('SIGRTMIN') ? [SIGRTMIN] : [])] as $signal) {
    attempt('handle', function () use ($signal, &$handles) {
        return $handles[] = new SignalHandle([$signal]);
    });
}
set_time_limit(1);
while (true);
?>
--EXPECTF--
%Ahandle: ValueError: %s ($signals) must not contain signal %d, which the execution timeout uses
%AFatal error: Maximum execution time of 1 second exceeded in %A
