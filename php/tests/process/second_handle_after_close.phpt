--TEST--
A second handle keeps the status after the first has reported and the resource is closed
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_linux();
?>
--FILE--
<?php
require __DIR__ . '/../support/system.inc';

use Io\Poll\{Context, ProcessHandle};

on_each_backend(function (Context $context) {
    $process = proc_open('exit 7', [], $pipes);
    [$first, $second] = [ProcessHandle::fromProcess($process), ProcessHandle::fromProcess($process)];
    await_exit($context, $first);
    unset($first);
    show('statuses', [proc_close($process), status_text(await_exit($context, $second)->getStatus())]);
});
?>
--EXPECT--
statuses: [7, exit 7]
