--TEST--
proc_get_status() before the report leaves the status in the handle and the resource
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
    foreach (['exit 7', 'kill -9 $$'] as $command) {
        $process = proc_open("read line; $command", [['pipe', 'r']], $pipes);
        $handle = ProcessHandle::fromProcess($process);
        fclose($pipes[0]);
        wait_until(fn() => !proc_get_status($process)['running']);
        await_exit($context, $handle);
        show($command, [status_text($handle->getStatus()), proc_get_status($process)['pid'] === $handle->getPid(), proc_close($process)]);
    }
});
?>
--EXPECT--
exit 7: [exit 7, true, 7]
kill -9 $$: [signal 9, true, 9]
