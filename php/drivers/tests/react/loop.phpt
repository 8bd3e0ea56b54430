--TEST--
ReactPHP's rules for timers, listeners, future ticks and nested runs
--FILE--
<?php
require __DIR__ . '/../support/autoload.inc';

$loop = new PhpPoll\Driver\ReactLoop();
$callback = fn($argument) => print_result('timer argument', fn() => $argument === $GLOBALS['timer']);
$timer = $loop->addTimer(-1, $callback);
print_result('timer', fn() => [$timer instanceof React\EventLoop\TimerInterface, $timer->getInterval(), $timer->isPeriodic(), $timer->getCallback() === $callback]);
$loop->cancelTimer((new PhpPoll\Driver\ReactLoop())->addPeriodicTimer('1.5', 'strlen'));
$loop->cancelTimer(new stdClass());
$loop->run();
$loop->cancelTimer($timer);

print_result('equal', fn() => [$timer == $timer, $timer == $loop->addTimer(0, fn() => null)]);

// Timers run before the poll, so their changes to streams count in the same iteration.
[$stream, $peer] = create_socket_pair();
$loop->addTimer(0.002, function () use ($loop, $stream): void {
    $loop->addWriteStream($stream, function ($stream) use ($loop): void {
        echo "writable after stop()\n";
        fclose($stream);
        $loop->addTimer(0, fn() => $loop->removeWriteStream($stream));
        usleep(10);
    });
    $loop->stop();
});
$loop->run();
print_result('removed by a timer', $loop->run(...));

final class Listener
{
    public function __call(string $name, array $arguments): void
    {
        echo "$name with ", count($arguments), "\n";
    }
}

[$stream, $peer] = create_socket_pair();
$loop->addWriteStream($stream, [new Listener(), 'first']);
$loop->addWriteStream($stream, [new Listener(), 'ignored']);
$loop->futureTick([new Listener(), 'tick']);
$loop->futureTick(fn() => $loop->futureTick([new Listener(), 'nextTick']));
$loop->futureTick($loop->stop(...));
$loop->run();
$loop->removeWriteStream($stream);
$loop->removeReadStream($stream);
echo "stopped\n";

$loop->futureTick(fn() => throw new Exception('from a tick'));
$loop->futureTick('no_such_function');
$loop->futureTick(Fiber::suspend(...));
$loop->futureTick(function () use ($loop): void {
    $loop->addTimer(0, fn() => print "nested run\n");
    $loop->run();
});
print_result('run', $loop->run(...));
print_result('run', $loop->run(...));
($fiber = new Fiber($loop->run(...)))->start();
$loop->run();
$fiber->resume();
print_result('fiber terminated', $fiber->isTerminated(...));
?>
--EXPECTF--
timer: [true,1.0e-6,false,true]
timer argument: true
equal: [true,false]
writable after stop()
removed by a timer: null
tick with 0
first with 1
stopped
nextTick with 0
run: Exception: from a tick
run: Error: Invalid callback no_such_function, %s
nested run
fiber terminated: true
