--TEST--
A reported handle holds no file descriptor, even while its watcher stays in the context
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
    $process = proc_open(['true'], [], $pipes);
    $watcher = watch_handle($context, ProcessHandle::fromProcess($process));
    $count_pidfds = fn() => count(preg_grep('/pidfd/', descriptors()));
    show('pidfds before', $count_pidfds());
    show('reported', [ready_soon($context), $watcher->isActive()]);
    show('pidfds after', $count_pidfds());
});
?>
--EXPECT--
pidfds before: 1
reported: [[handle=Process], true]
pidfds after: 0
