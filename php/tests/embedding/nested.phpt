--TEST--
A context is ready in another whenever it has work of any kind
--EXTENSIONS--
pcntl
posix
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_without_epoll();
?>
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Backend, Context, ContextHandle, NotifyHandle, SignalHandle};

on_each_backend(function (Context $outer) {
    watch_handle($outer, $handle = new ContextHandle($inner = new Context(Backend::Epoll)), 'inner');
    show('same context', $handle->getContext() === $inner);
    [$stream, $peer] = socket_pair();
    watch($inner, $stream);
    watch_handle($inner, $notify = new NotifyHandle(), 'notify');
    watch_handle($inner, new SignalHandle([SIGUSR1]), 'signal');
    $inner->onWatcherRemoved(fn() => print "told\n");
    $step = fn(string $name) => show($name, [ready_soon($outer), ready_now($inner)]);

    fwrite($peer, 'ab');
    $step('stream');
    fread($stream, 1);
    $step('buffer');
    fread($stream, 1);
    ready_now($inner);
    watch_timer($inner, 5);
    $step('timer');
    $notify->notify();
    $step('notify');
    $notify->clear();
    raise(SIGUSR1);
    $step('signal');
    fclose($stream);
    $step('removal');
    show('idle', sleeps($outer));
});
?>
--EXPECT--
same context: true
stream: [[inner=Read], [stream=Read]]
buffer: [[inner=Read], [stream=Read]]
timer: [[inner=Read], [timer=Timer]]
notify: [[inner=Read], [notify=Notify]]
signal: [[inner=Read], [signal=Signal]]
told
removal: [[inner=Read], []]
idle: true
