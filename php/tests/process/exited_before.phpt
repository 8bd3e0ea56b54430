--TEST--
A child that exited before its handles were made is reported at once, with its status in each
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

on_each_backend(function (Context $context) {
    await_state($pid = fork(fn() => 5), 'Z');
    $handles = [new ProcessHandle($pid), new ProcessHandle($pid)];
    array_map(fn($handle) => watch_handle($context, $handle), $handles);
    show('reported', [ready_now($context), array_map(fn($handle) => status_text($handle->getStatus()), $handles)]);
    show('waited for', [pcntl_waitpid($pid, $status) === $pid, status_text($status)]);
});
?>
--EXPECT--
reported: [[handle=Process, handle=Process], [exit 5, exit 5]]
waited for: [true, exit 5]
