--TEST--
A signal that arrives during the callback that calls offSignal() or onSignal() reaches the new handler
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
require __DIR__ . '/../support/autoload.inc';

foreach (['synchronous' => false, 'asynchronous' => true] as $label => $isAsync) {
    echo "-- $label\n";
    pcntl_async_signals($isAsync);
    pcntl_signal(SIGUSR1, fn() => print "restored handler\n");
    $loop = new PhpPoll\Driver\WorkermanLoop();
    $loop->onSignal(SIGUSR1, function () use ($loop): void {
        $loop->offSignal(SIGUSR1);
        posix_kill(getmypid(), SIGUSR1);
        echo "callback\n";
    });
    posix_kill(getmypid(), SIGUSR1);
    $loop->run();
    pcntl_signal_dispatch();

    $loop->onSignal(SIGUSR1, function () use ($loop): void {
        $loop->onSignal(SIGUSR2, function () use ($loop): void {
            echo "new callback\n";
            $loop->stop();
        });
        posix_kill(getmypid(), SIGUSR2);
        pcntl_signal_dispatch(); // pcntl ignores a nested dispatch
        echo "callback\n";
    });
    $loop->delay(0, fn() => posix_kill(getmypid(), SIGUSR1));
    $loop->delay(10, function () use ($loop): void {
        echo "timeout\n";
        $loop->stop();
    });
    $loop->run();
}
?>
--EXPECT--
-- synchronous
callback
restored handler
callback
new callback
-- asynchronous
callback
restored handler
callback
new callback
