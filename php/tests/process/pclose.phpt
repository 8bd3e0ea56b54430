--TEST--
pclose() still gives the status of a child that a handle reported, and reaps it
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
    $pipe = popen('echo $$; exit 6', 'r');
    $handle = await_exit($context, new ProcessHandle((int) fgets($pipe)));
    show('status', [status_text($handle->getStatus()), pclose($pipe), process_state($handle->getPid())]);
});
?>
--EXPECT--
status: [exit 6, 6, gone]
