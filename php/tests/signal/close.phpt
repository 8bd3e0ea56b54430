--TEST--
close() gives the signals back at once and invalidates the watchers
--EXTENSIONS--
posix
pcntl
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_linux();
?>
--FILE--
<?php
require __DIR__ . '/../support/system.inc';

use Io\Poll\{Context, SignalHandle};

pcntl_signal(SIGINT, SIG_DFL); // a shell starts a background job with SIGINT ignored

on_each_backend(function (Context $context) {
    $removals = record_removals($context);
    $watcher = watch_handle($context, $handle = new SignalHandle([SIGINT, SIGTERM]));
    raise(SIGINT);
    $ready = $context->wait();
    raise(SIGTERM);
    $handle->close();
    $handle->close();
    show('closed', [blocked(), $watcher->isActive(), delivered($handle), signal_names($handle->getSignals())]);
    show('next wait', [ready_now($context), (array) $removals]);
    attempt('add', fn() => watch_handle($context, $handle));

    pcntl_waitpid(fork(function () use ($context) {
        watch_handle($context, $handle = new SignalHandle([SIGINT]));
        raise(SIGINT);
        $ready = $context->wait();
        $handle->close();
        raise(SIGINT);
    }), $status);
    show('a second SIGINT', status_text($status));
});

pcntl_waitpid(fork(function () {
    $handle = new SignalHandle([SIGINT]);
    pcntl_async_signals(true);
    pcntl_signal(SIGUSR1, function () use ($handle) {
        $handle->close();
        raise(SIGINT);
        exit(0);
    });
    raise(SIGUSR1);
}), $status);
show('closed in a handler', status_text($status));
?>
--EXPECT--
closed: [[], false, [SIGINT], [SIGINT, SIGTERM]]
next wait: [[], [handle]]
add: Io\Poll\InvalidHandleException: Invalid handle for polling
a second SIGINT: signal 2
closed in a handler: signal 2
