--TEST--
A process that is not ours to reap is reported without a status
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, ProcessHandle};

on_each_backend(function (Context $context) {
    $pid = (int) shell_exec('sleep 30 >/dev/null 2>&1 & echo $!');
    $handle = new ProcessHandle($pid);
    posix_kill($pid, SIGKILL);
    show('not our child', status_text(await_exit($context, $handle)->getStatus()));

    $handle = new ProcessHandle($pid = fork(fn() => 1));
    pcntl_waitpid($pid, $status);
    show('reaped elsewhere', [status_text($status), status_text(await_exit($context, $handle)->getStatus())]);
}, 'supportsProcessHandles');
?>
--EXPECT--
not our child: no status
reaped elsewhere: [exit 1, no status]
