--TEST--
A signal for a pcntl handler that arrives between the last dispatch and the wait ends the wait
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
require __DIR__ . '/../support/loops.inc';

// The loop calls stream_cast() after its callbacks, directly before it waits.
final class SignallingWrapper
{
    public static $stream;
    public $context;

    public function stream_open(): bool
    {
        return true;
    }

    public function stream_cast(): mixed
    {
        posix_kill(getmypid(), SIGUSR1);
        return self::$stream;
    }
}
stream_wrapper_register('signalling', SignallingWrapper::class);

function wait_for_handler(TestLoop $loop, string $label): void
{
    [SignallingWrapper::$stream, $peer] = create_socket_pair();
    $cancelReader = $loop->add('readable', fopen('signalling://', 'r'), fn() => null);
    $cancelTimeout = $loop->add('delay', 20, fn() => $cancelReader());
    $startTime = hrtime(true);
    pcntl_signal(SIGUSR1, function () use ($label, $cancelReader, $cancelTimeout, $startTime): void {
        echo $label, hrtime(true) - $startTime < 20e9 ? '' : ': timeout', "\n";
        $cancelReader();
        $cancelTimeout();
    });
    $loop->run();
}

test_each_loop(function (TestLoop $loop): void {
    wait_for_handler($loop, 'first wait');
    wait_for_handler($loop, 'later wait');
    if (($pid = pcntl_fork()) === 0) {
        ob_clean();
        wait_for_handler($loop, 'child');
        exit(ob_get_clean() === "child\n" ? 7 : 1);
    }
    pcntl_waitpid($pid, $status);
    echo 'child status ', pcntl_wexitstatus($status), "\n";

    [$stream, $peer] = create_socket_pair();
    $loop->add('delay', 0.2, $loop->add('readable', $stream, fn() => null));
    $previousCount = getrusage()['ru_nvcsw'];
    $loop->run();
    print_result('blocks afterwards', fn() => getrusage()['ru_nvcsw'] > $previousCount);
});
?>
--EXPECT--
first wait
later wait
child status 7
blocks afterwards: true
