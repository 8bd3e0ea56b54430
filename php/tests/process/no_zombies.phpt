--TEST--
A reported child is no zombie, even if the script never waits or has dropped its resource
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
    $handle = await_exit($context, new ProcessHandle(fork(fn() => 1)));
    show('forked', [status_text($handle->getStatus()), process_state($handle->getPid())]);

    [$release, $input] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
    foreach (['dropped after', 'dropped before'] as $name) {
        $process = proc_open('read line; exit 2', [$input], $pipes);
        $pid = proc_get_status($process)['pid'];
        $handle = $name === 'dropped after' ? ProcessHandle::fromProcess($process) : null;
        unset($process);
        $handle ??= new ProcessHandle($pid);
        fwrite($release, "\n");
        await_exit($context, $handle);
        show($name, [status_text($handle->getStatus()), process_state($pid)]);
    }
});
?>
--EXPECT--
forked: [exit 1, gone]
dropped after: [exit 2, gone]
dropped before: [exit 2, gone]
