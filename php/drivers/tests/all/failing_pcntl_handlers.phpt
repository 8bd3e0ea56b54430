--TEST--
A pcntl handler that throws or exits while another signal is queued neither hangs nor loses that signal
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
require __DIR__ . '/../support/loops.inc';

// Runs $loop until $isDone is true, or prints "timeout". It has no other event meanwhile.
function run_until_handled(TestLoop $loop, bool &$isDone, ?Closure &$cancelTimeout): void
{
    if (!$isDone) {
        $cancelTimeout = $loop->add('delay', 20, fn() => print "timeout\n");
        $loop->run();
    }
}

test_each_loop(function (TestLoop $loop): void {
    foreach (['synchronous' => false, 'asynchronous' => true] as $label => $isAsync) {
        echo "-- $label\n";
        pcntl_async_signals($isAsync);
        [$isDone, $cancelTimeout] = [false, null];
        $secondHandler = function () use (&$isDone, &$cancelTimeout): void {
            $isDone = true;
            $cancelTimeout && $cancelTimeout();
        };
        pcntl_signal(SIGUSR1, function () use ($secondHandler): void {
            pcntl_signal(SIGUSR2, $secondHandler); // unblocks the signal before PHP 8.7
            posix_kill(getmypid(), SIGUSR2);
            throw new Exception();
        });
        try {
            posix_kill(getmypid(), SIGUSR1);
            pcntl_signal_dispatch();
        } catch (Exception) {
            echo "caught\n";
        }
        run_until_handled($loop, $isDone, $cancelTimeout);
        print_result('second handler', fn() => $isDone);
    }

    if (($pid = pcntl_fork()) === 0) {
        ob_clean();
        pcntl_signal(SIGTERM, function (): void {
            posix_kill(getmypid(), SIGTERM);
            exit(7);
        });
        $loop->add('delay', 0, fn() => posix_kill(getmypid(), SIGTERM));
        $loop->add('delay', 20, fn() => exit(1));
        $loop->run();
    }
    pcntl_waitpid($pid, $status);
    echo 'child status ', pcntl_wexitstatus($status), "\n";
});
?>
--EXPECT--
-- synchronous
caught
second handler: true
-- asynchronous
caught
second handler: true
child status 7
