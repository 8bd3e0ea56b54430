--TEST--
Until a worker has waited on an inherited handle, it can get the signal back with its deliveries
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

on_each_backend(function (Context $context) {
    $watcher = watch_handle($context, new SignalHandle([SIGHUP, SIGTERM]));
    $workers = [
        'frees the handle' => function () use (&$watcher) {
            $watcher->remove();
            $watcher = null;
        },
        'closes the handle' => fn() => $watcher->getHandle()->close(),
        'closes it after exec()' => fn() => [exec('true'), $watcher->getHandle()->close()],
        'sets SIG_DFL' => fn() => pcntl_signal(SIGTERM, SIG_DFL),
        'sets SIG_IGN' => fn() => pcntl_signal(SIGTERM, SIG_IGN),
        'sets a handler' => fn() => [pcntl_signal(SIGTERM, fn() => exit(7)), pcntl_signal_dispatch()],
        'resets another signal' => fn() => [pcntl_signal(SIGHUP, SIG_DFL), $context->wait()],
        'calls pcntl_exec()' => fn() => pcntl_exec('/bin/sh', ['-c', 'exit 0']),
        'exits' => fn() => null,
    ];
    foreach ($workers as $name => $worker) {
        pcntl_waitpid(fork(function () use ($worker) {
            raise(SIGTERM);
            $worker();
        }), $status);
        show($name, status_text($status));
    }

    pcntl_waitpid(fork(function () use ($context, $watcher) {
        ready_now($context);
        raise(SIGTERM);
        pcntl_signal(SIGTERM, SIG_DFL);
        $watcher->getHandle()->close();
    }), $status);
    show('has waited', status_text($status));

    pcntl_sigprocmask(SIG_BLOCK, [SIGTERM, SIGCHLD], $savedMask);
    $pid = fork(function () use ($watcher, $savedMask) {
        raise(SIGTERM);
        $watcher->getHandle()->close();
        if (blocked() !== ['SIGTERM', 'SIGCHLD']) {
            posix_kill(getmypid(), SIGKILL);
        }
        pcntl_sigprocmask(SIG_SETMASK, $savedMask);
    });
    pcntl_sigprocmask(SIG_SETMASK, $savedMask);
    pcntl_waitpid($pid, $status);
    show('restores the mask', status_text($status));
    $watcher->getHandle()->close();
});
?>
--EXPECT--
frees the handle: signal 15
closes the handle: signal 15
closes it after exec(): signal 15
sets SIG_DFL: signal 15
sets SIG_IGN: exit 0
sets a handler: exit 7
resets another signal: exit 0
calls pcntl_exec(): signal 15
exits: signal 15
has waited: exit 0
restores the mask: signal 15
