--TEST--
Each context reports an exit once, and the status is known from the first report on
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_linux();
?>
--FILE--
<?php
require __DIR__ . '/../support/system.inc';

use Io\Poll\{Backend, Context, ProcessHandle};

on_each_backend(function (Context $context, Backend $backend) {
    $process = proc_open('read line; exit 3', [['pipe', 'r']], $pipes);
    $watcher = watch_handle($context, $handle = ProcessHandle::fromProcess($process));
    watch_handle($second = new Context($backend), $handle);
    show('running', sleeps($context));
    fclose($pipes[0]);
    await_state($handle->getPid(), 'Z');
    show('before a wait', status_text($handle->getStatus()));
    show('reported', [ready_soon($context), status_text($handle->getStatus()), process_state($handle->getPid())]);
    show('afterwards', [sleeps($context), $watcher->isActive()]);
    show('second context', [ready_now($second), ready_now($second)]);
    proc_close($process);
    watch_handle($third = new Context($backend), $handle);
    show('a later one', [ready_now($third), ready_now($third), status_text($handle->getStatus())]);
});
?>
--EXPECT--
running: true
before a wait: no status
reported: [[handle=Process], exit 3, gone]
afterwards: [true, true]
second context: [[handle=Process], []]
a later one: [[handle=Process], [], exit 3]
