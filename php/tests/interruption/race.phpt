--TEST--
No signal that is sent around the start of a wait leaves it asleep
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, NotifyHandle};

pcntl_async_signals(true);
on_each_backend(function (Context $context) {
    watch_handle($context, $wakeup = new NotifyHandle());
    pcntl_signal(SIGUSR1, function () use ($wakeup, &$handled) {
        $handled = true;
        $wakeup->notify();
    });
    [$go, $orders] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
    $parent = getmypid();
    $sender = fork(function () use ($orders, $parent) {
        while (fread($orders, 1) === 'x') {
            posix_kill($parent, SIGUSR1);
        }
    });

    // The delay homes in on the moment at which the signal lands.
    [$delay, $limit] = [0, ms(20_000)];
    for ($round = 0, $end = hrtime(true) + 2e9; $round < 5000 && hrtime(true) < $end; $round++) {
        $handled = false;
        fwrite($go, 'x');
        for ($start = hrtime(true) + $delay; hrtime(true) < $start;);
        $delay = $handled ? max(0, $delay - mt_rand(0, 500)) : min(200_000, $delay + mt_rand(0, 500));
        if (!$context->wait($limit) || hrtime(true) - $start >= 20e9) {
            echo "slept through round $round\n";
            break;
        }
        $wakeup->clear();
    }
    fwrite($go, 'q');
    pcntl_waitpid($sender, $status);
    show('ran', $round > 0);
});
?>
--EXPECT--
ran: true
