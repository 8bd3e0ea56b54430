--TEST--
A long job can dispatch Workerman's signals, and pcntl_signal() replaces a callback
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
require __DIR__ . '/../support/autoload.inc';

$loop = new PhpPoll\Driver\WorkermanLoop();
$loop->setErrorHandler(fn(Throwable $error) => print "handled: {$error->getMessage()}\n");
$loop->onSignal(SIGUSR1, fn(int $signal) => throw new Exception($signal === SIGUSR1 ? 'SIGUSR1' : 'other'));
$loop->onSignal(SIGUSR2, fn() => print "replaced\n");
pcntl_signal(SIGUSR2, fn() => $loop->stop());
$loop->delay(0, function (): void {
    posix_kill(getmypid(), SIGUSR1);
    pcntl_signal_dispatch();
    echo "job continues\n";
    $GLOBALS['sender'] = proc_open('sleep 0.02; kill -USR2 ' . getmypid(), [], $pipes);
});
$loop->run();
print_result('after stop()', fn() => [$loop->offSignal(SIGUSR1), pcntl_signal_get_handler(SIGUSR1) === SIG_DFL]);
?>
--EXPECT--
handled: SIGUSR1
job continues
after stop(): [false,true]
