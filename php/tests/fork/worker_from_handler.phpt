--TEST--
A worker that is forked in a pcntl handler, and never returns from it, gives signals and fds back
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

use Io\Poll\SignalHandle;

$handle = new SignalHandle([SIGTERM]);
pcntl_signal(SIGUSR1, function () use (&$handle) {
    pcntl_waitpid(fork(function () use (&$handle) {
        $fdCount = count(descriptors());
        for ($job = 0; $job < 5; $job++) {
            new SignalHandle([SIGUSR2]);
        }
        show('leaked fds', count(descriptors()) - $fdCount);
        $handle = null;
        raise(SIGTERM);
    }), $status);
    show('worker', status_text($status));
});
raise(SIGUSR1);
pcntl_signal_dispatch();
show('supervisor', blocked());
?>
--EXPECT--
leaked fds: 0
worker: signal 15
supervisor: [SIGTERM]
