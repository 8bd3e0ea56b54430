--TEST--
An async handler runs inside wait(), which then returns what the handler made ready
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

use Io\Poll\{Context, NotifyHandle};

pcntl_async_signals(true);
on_each_backend(function (Context $context) {
    watch_handle($context, $wakeup = new NotifyHandle(), 'wakeup');
    [$stream, $peer] = socket_pair();
    $watcher = watch($context, $stream);
    $handlers = [
        'notifies' => $wakeup->notify(...),
        'does nothing' => fn() => null,
        'throws' => fn() => throw new RuntimeException('from the handler'),
        'adds a timer' => fn() => watch_timer($context, 0),
        'waits' => function () use ($context, $wakeup) {
            $wakeup->notify();
            show('inner', ready_now($context));
        },
        'removes what it made ready' => function () use ($watcher, $peer) {
            fwrite($peer, 'x');
            $watcher->remove();
        },
    ];
    foreach ($handlers as $name => $handler) {
        pcntl_signal(SIGUSR1, fn() => $handler());
        $sender = once_asleep(fn($parent) => posix_kill($parent, SIGUSR1));
        attempt($name, fn() => summarize($context->wait()));
        pcntl_waitpid($sender, $status);
        $wakeup->clear();
    }
});
?>
--EXPECT--
notifies: [wakeup=Notify]
does nothing: Io\Poll\FailedPollWaitException(7): Poll wait failed
throws: RuntimeException: from the handler
adds a timer: [timer=Timer]
inner: [wakeup=Notify]
waits: [wakeup=Notify]
removes what it made ready: Io\Poll\FailedPollWaitException(7): Poll wait failed
