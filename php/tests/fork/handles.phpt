--TEST--
A child has its own copy of every handle, and nothing that it does reaches the parent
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

use Io\Poll\{Context, NotifyHandle, SignalHandle};

on_each_backend(function (Context $context) {
    [$stream, $peer] = socket_pair();
    watch_weakly($context, $stream);
    watch_handle($context, $up = raised(), 'up');
    watch_handle($context, $down = new NotifyHandle(), 'down');
    watch_handle($context, $signals = new SignalHandle([SIGUSR1, SIGUSR2]), 'signals');
    raise(SIGUSR1);
    ready_now($context);
    raise(SIGUSR1);
    watch_timer($context, 0);
    $lost = record_removals($context);

    in_child(function () use ($context, $stream, $up, $down, $signals, $lost) {
        show('inherited', [ready_now($context), delivered($signals), blocked()]);
        $up->clear();
        $down->notify();
        raise(SIGUSR2);
        fclose($stream);
        show('changed', [ready_now($context), delivered($signals), (array) $lost]);
    });
    fwrite($peer, 'x');
    show('parent', [ready_now($context), delivered($signals), (array) $lost]);
});
?>
--EXPECT--
inherited: [[timer=Timer, up=Notify], [], [SIGUSR1, SIGUSR2]]
changed: [[down=Notify, signals=Signal], [SIGUSR2], [stream]]
parent: [[signals=Signal, stream=Read, timer=Timer, up=Notify], [SIGUSR1, SIGUSR1], []]
