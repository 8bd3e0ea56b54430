--TEST--
Suspended callbacks are collected, their fibers are reused unobservably, and arguments are moved
--FILE--
<?php
require __DIR__ . '/../support/autoload.inc';

$driver = new PhpPoll\Driver\RevoltDriver();

// The cycle runs through the closure that the suspended fiber is executing.
$holder = new OnDestruct(fn() => print "cycle collected\n");
$driver->defer(function () use ($driver, $holder): void {
    ($holder->member = $driver->getSuspension())->suspend();
});
unset($holder);
$driver->run();
echo "after run\n";

$driver->queue(function (object $argument): void {
    unset($argument);
    echo "after unset\n";
}, new OnDestruct(fn() => print "argument released\n"));
$driver->queue(fn(&$first, $second, $third) => print_result('arguments', fn() => [$first, $second, $third]), 1, 2, 3);
$driver->queue(fn($first, $second = 0, $third = 0) => print_result('named', fn() => [$first, $second, $third]), [1], third: [3]);
$driver->queue(printf(...), "%s\n", 'internal function');
$driver->run();

// Native methods accept surplus arguments, as Revolt's own do.
$suspension = $driver->getSuspension();
$writableId = $driver->onWritable(STDOUT, $suspension->resume(...));
print_result('resumed with the identifier', fn() => $suspension->suspend() === $writableId);
$driver->defer($driver->stop(...));
$driver->cancel($writableId, 'surplus');
$driver->run();

$local = new Revolt\EventLoop\FiberLocal(fn() => 'initial');
$values = $keptFibers = [];
for ($round = 0; $round < 3; $round++) {
    for ($index = 0; $index < 100; $index++) {
        $driver->defer(function () use ($driver, $local, $index, &$values, &$keptFibers): void {
            $initialValue = $local->get();
            $local->set($index);
            $index % 10 || $keptFibers[] = Fiber::getCurrent();
            $suspension = $driver->getSuspension();
            $driver->defer(fn() => $suspension->resume($index));
            $values[] = $initialValue . ($suspension->suspend() === $local->get() ? ', isolated' : ', shared');
        });
    }
    $driver->run();
}
print_result('fiber-local values', fn() => array_count_values($values));
print_result('kept fibers that terminated', fn() => count(array_filter($keptFibers, fn($fiber) => $fiber->isTerminated())));

register_shutdown_function(function () use ($driver): void {
    $suspension = $driver->getSuspension();
    $driver->delay(0, fn() => $suspension->throw(new Exception('at shutdown')));
    print_result('suspend', $suspension->suspend(...));
});
$driver->queue(fn() => ($GLOBALS['kept'] = $driver->getSuspension())->suspend());
$driver->run();
?>
--EXPECT--
cycle collected
after run
argument released
after unset
arguments: [1,2,3]
named: [[1],0,[3]]
internal function
resumed with the identifier: true
fiber-local values: {"initial, isolated":300}
kept fibers that terminated: 30
suspend: Exception: at shutdown
