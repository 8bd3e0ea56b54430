--TEST--
A hundred busy streams starve no timer, notification, signal or exit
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

use Io\Poll\{Context, ProcessHandle, SignalHandle};

on_each_backend(function (Context $context) {
    $pairs = array_map(fn() => readable_pair(), range(1, 100));
    foreach ($pairs as $number => [$stream]) {
        watch($context, $stream, data: $number);
    }
    $context->wait(maxEvents: 8);
    await_state($pid = fork(fn() => 0), 'Z');
    watch_handle($context, new ProcessHandle($pid), 'process');
    watch_handle($context, new SignalHandle([SIGUSR1]), 'signal');
    watch_handle($context, raised(), 'notify');
    watch_timer($context, 0);
    raise(SIGUSR1);

    $seen = array_merge(...array_map(fn() => data_of($context->wait(maxEvents: 8)), range(1, 16)));
    show('first', $seen[0]);
    show('sources seen in 16 waits', count(array_unique($seen)));
});
?>
--EXPECT--
first: timer
sources seen in 16 waits: 104
