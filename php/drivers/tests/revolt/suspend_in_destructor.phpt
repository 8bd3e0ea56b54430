--TEST--
A destructor can suspend in a callback, and at shutdown after PHP has destroyed the idle fibers
--SKIPIF--
<?php PHP_VERSION_ID >= 80400 || die('skip destructors cannot switch fibers before PHP 8.4');
--FILE--
<?php
require __DIR__ . '/../support/autoload.inc';

final class Registry
{
    public static object $object;
}

$driver = new PhpPoll\Driver\RevoltDriver();
$createSuspender = fn(string $label) => new OnDestruct(function () use ($driver, $label): void {
    $suspension = $driver->getSuspension();
    $driver->delay(0, fn() => $suspension->resume("resumed $label\n"));
    echo $suspension->suspend();
});

$suspender = $createSuspender('after its callback');
$driver->defer(function () use ($suspender): void {});
$driver->defer(function (): void {
    echo "next callback\n";
});
unset($suspender);
$driver->run();

$driver->queue(function () use ($createSuspender): void {
    $cycle = $createSuspender('in the cycle collector');
    $cycle->member = $cycle;
    unset($cycle);
    gc_collect_cycles();
});
$driver->run();

Registry::$object = $createSuspender('at shutdown');
?>
--EXPECT--
next callback
resumed after its callback
resumed in the cycle collector
resumed at shutdown
