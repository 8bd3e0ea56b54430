--TEST--
A child that stops is not reported, and an unreported one is left to its owner
--EXTENSIONS--
pcntl
posix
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
    $pid = fork(fn() => raise(SIGSTOP) ?? 8);
    $watcher = watch_handle($context, new ProcessHandle($pid));
    await_state($pid, 'T');
    show('stopped', [sleeps($context), pcntl_waitpid($pid, $status, WUNTRACED) === $pid, pcntl_wifstopped($status)]);
    $watcher->remove();
    unset($watcher);
    posix_kill($pid, SIGCONT);
    show('waited for', [pcntl_waitpid($pid, $status) === $pid, status_text($status)]);
});
?>
--EXPECT--
stopped: [true, true, true]
waited for: [true, exit 8]
