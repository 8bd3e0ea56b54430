--TEST--
Workerman's rules for timers, replaced callbacks, errors and stop()
--FILE--
<?php
require __DIR__ . '/../support/autoload.inc';

$loop = new PhpPoll\Driver\WorkermanLoop();
[$stream, $peer] = create_socket_pair();
$loop->onWritable($stream, fn() => print "replaced\n");
$loop->onWritable($stream, fn($argument) => print_result('writable', fn() => [$argument === $stream, $loop->offWritable($stream), $loop->offWritable($stream)]));
$id = $loop->repeat(0, fn() => print "cancelled\n");
print_result('not a timer', fn() => [$loop->offDelay($id - 1), $loop->offDelay(0), $loop->offDelay(-1)]);
print_result('cancel', fn() => [$loop->getTimerCount(), $loop->offRepeat($id), $loop->offRepeat($id), $loop->getTimerCount()]);
$loop->delay(-1, 'printf', ["%s %s\n", 'two', 'arguments']);
$loop->delay(0, fn() => throw new Exception('printed'));
print_result('not callable', fn() => $loop->delay(0, 'no_such_function'));
$loop->run();

$loop->setErrorHandler(fn(Throwable $error) => print "\nhandled: {$error->getMessage()}\n");
$loop->repeat(0, function (int &$step) use ($loop): void {
    static $sum = 0;
    ($sum += $step) < 4 || $loop->deleteAllTimer();
    throw new Exception("sum $sum");
}, [2]);
$loop->run();

$loop->onReadable($stream, fn() => print "readable\n");
$loop->delay(0, $loop->stop(...));
$loop->delay(0, fn() => print "after stop\n");
$loop->run();
$id = $loop->delay(0, fn() => print "after a later run()\n");
$loop->run();
$loop->offDelay($id);
print_result('stopped', fn() => [$loop->getTimerCount(), $loop->offReadable($stream)]);
?>
--EXPECTF--
not a timer: [false,false,false]
cancel: [1,true,false,0]
not callable: TypeError: %s Argument #2 ($func) must be of type callable, string given
writable: [true,true,false]
two arguments
Exception: printed in %a
handled: sum 2

handled: sum 4
stopped: [0,false]
