--TEST--
No signal is lost or handled elsewhere while the script starts programs and sets handlers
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

const SIGNAL = SIGRTMIN + 1;
pcntl_async_signals(true);
watch_handle($context = new Context(), $handle = new SignalHandle([SIGNAL]));
$parent = getmypid();
$sender = fork(function () use ($parent) {
    for ($sent = 0; $sent < 1000; usleep(50)) {
        $sent += posix_kill($parent, SIGNAL);
    }
});
$count = 0;
do {
    $finished = pcntl_waitpid($sender, $status, WNOHANG) === $sender;
    exec('true');
    for ($round = 0; $round < 100; $round++) {
        pcntl_signal(SIGNAL, [fn() => print "handler\n", SIG_DFL, SIG_IGN][$round % 3]);
    }
    while (ready_now($context)) {
        $count += count($handle->getDelivered());
    }
} while (!$finished);
show('deliveries', $count);
?>
--EXPECT--
deliveries: 1000
