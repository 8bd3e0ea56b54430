--TEST--
A pcntl_signal() handler runs in a sleeping or busy loop, which then goes on
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
require __DIR__ . '/../support/loops.inc';

test_each_loop(function (TestLoop $loop): void {
    foreach ([false, true] as $isAsync) {
        pcntl_async_signals($isAsync);
        foreach (['sleeping' => 1000, 'busy' => 0] as $state => $interval) {
            $cancelSignal = $loop->add('signal', SIGUSR2, fn() => print "SIGUSR2\n");
            $cancelTimer = $loop->add('repeat', $interval, fn() => null);
            pcntl_signal(SIGUSR1, fn() => $loop->add('delay', 0, function () use ($state, $cancelSignal, $cancelTimer): void {
                echo "$state\n";
                $cancelSignal();
                $cancelTimer();
            }));
            $sender = proc_open('sleep 0.02; kill -USR1 ' . getmypid(), [], $pipes);
            $loop->run();
            proc_close($sender);
        }
    }
});
?>
--EXPECT--
sleeping
busy
sleeping
busy
