--TEST--
Every real-time signal is recorded
--EXTENSIONS--
pcntl
posix
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless(defined('SIGRTMAX'), 'needs real-time signals');
?>
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, SignalHandle};

on_each_backend(function (Context $context) {
    watch_handle($context, $handle = new SignalHandle([SIGRTMIN + 1]));
    raise(...array_fill(0, 500, SIGRTMIN + 1));
    show('one report', [ready_now($context), ready_now($context)]);
    show('deliveries', count($handle->getDelivered()));
}, 'supportsSignalHandles');
?>
--EXPECT--
one report: [[handle=Signal], []]
deliveries: 500
