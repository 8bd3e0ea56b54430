--TEST--
The driver reports bad input and uncaught exceptions with Revolt's errors
--FILE--
<?php
require __DIR__ . '/../support/autoload.inc';

$driver = new PhpPoll\Driver\RevoltDriver();
$id = $driver->defer(fn() => 1);
foreach (['', 'nonexistent', "{$id}a", strtoupper($id), str_repeat($id, 40)] as $unknownId) {
    print_result('enable', fn() => $driver->enable($unknownId));
    $driver->cancel($driver->unreference($driver->disable($unknownId)));
}
print_result('getType', fn() => [$driver->getType($id)->name, array_keys($driver->__debugInfo()) === [$id]]);
print_result('return value', $driver->run(...));
print_result('getType', fn() => $driver->getType($id));
print_result('delay', fn() => $driver->delay(-1, fn() => null));
print_result('repeat', fn() => $driver->repeat(-0.1, fn() => null));
$driver->queue(fn() => print_result('nested run', $driver->run(...)));
$driver->run();
(new Fiber(fn() => print_result('run in a fiber', $driver->run(...))))->start();

$driver->setErrorHandler(fn(Throwable $error) => throw new Exception('after ' . $error->getMessage()));
$driver->queue(fn() => throw new Exception('microtask'));
print_result('error handler', $driver->run(...));

$suspension = $driver->getSuspension();
print_result('resume', $suspension->resume(...));
$driver->queue(function () use ($driver, $suspension, &$kept): void {
    print_result('other fiber', $suspension->suspend(...));
    ($kept = $driver->getSuspension())->suspend();
});
print_result('deadlock', $suspension->suspend(...));
print_result('dead suspension', $suspension->suspend(...));

$driver->queue(function () use (&$fiber): void {
    $fiber = Fiber::getCurrent();
    print_result('dispatcher', (new ReflectionFiber($fiber))->getCallable());
});
$driver->run();
$fiber->resume();
print_result('idle fiber', fn() => $fiber->throw(new Exception('thrown in')));
$driver->queue(fn() => print "still works\n");
$driver->run();
?>
--EXPECTF--
enable: Revolt\EventLoop\InvalidCallbackError: Invalid callback identifier 
enable: Revolt\EventLoop\InvalidCallbackError: Invalid callback identifier nonexistent
enable: Revolt\EventLoop\InvalidCallbackError: Invalid callback identifier %s
enable: Revolt\EventLoop\InvalidCallbackError: Invalid callback identifier %s
enable: Revolt\EventLoop\InvalidCallbackError: Invalid callback identifier %s
getType: ["Defer",true]
return value: Revolt\EventLoop\UncaughtThrowable: Uncaught Revolt\EventLoop\InvalidCallbackError thrown in event loop callback %s Non-null return value %s
getType: Revolt\EventLoop\InvalidCallbackError: Invalid callback identifier %s
delay: Error: Delay must be greater than or equal to zero
repeat: Error: Interval must be greater than or equal to zero
nested run: Error: The event loop is already running
run in a fiber: Error: Can't call PhpPoll\Driver\RevoltDriver::run() within a fiber (i.e., outside of {main})
error handler: Revolt\EventLoop\UncaughtThrowable: Uncaught Exception thrown in event loop error handler %s: after microtask
resume: Error: Must call suspend() before calling resume()
other fiber: Error: Must call resume() or throw() before calling suspend() again
deadlock: Error: Event loop terminated without resuming the current suspension %s

#0 %a PhpPoll\Suspension->suspend()
%a
dead suspension: Error: Suspension cannot be suspended after an uncaught exception is thrown from the event loop
dispatcher: Error: Only the event loop can call its dispatcher
idle fiber: Exception: thrown in
still works
