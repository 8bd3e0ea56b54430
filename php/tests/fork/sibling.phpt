--TEST--
A child hears of its sibling's exit, and leaves the status to the parent
--EXTENSIONS--
pcntl
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, ProcessHandle};

on_each_backend(function (Context $context) {
    watch_handle($context, $handle = new ProcessHandle(fork(fn() => 3)));
    in_child(fn() => show('child', [ready_soon($context), status_text($handle->getStatus())]));
    show('parent', [ready_soon($context), status_text($handle->getStatus())]);
}, 'supportsProcessHandles');
?>
--EXPECT--
child: [[handle=Process], no status]
parent: [[handle=Process], exit 3]
