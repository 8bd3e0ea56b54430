--TEST--
A forked child keeps a working loop, and the parent's is unaffected
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
require __DIR__ . '/../support/loops.inc';

foreach ([PhpPoll\Driver\RevoltDriver::class, PhpPoll\Driver\ReactLoop::class, PhpPoll\Driver\WorkermanLoop::class] as $class) {
    $loop = new TestLoop(new $class());
    [$reader, $writer] = create_socket_pair();
    $role = 'parent';
    $loop->add('signal', SIGUSR1, function (Closure $cancel) use ($writer): void {
        fwrite($writer, 'x');
        $cancel();
    });
    $loop->add('readable', $reader, function (Closure $cancel) use ($reader, &$role): void {
        echo "$role read ", fread($reader, 10), "\n";
        $cancel();
    });
    $loop->add('delay', 0, function () use ($loop, &$role): void {
        pcntl_fork() ? pcntl_wait($status) : $role = 'child';
        $loop->add('delay', 0.001, fn() => posix_kill(getmypid(), SIGUSR1));
    });
    $loop->run();
    $role === 'parent' || exit;
}
?>
--EXPECT--
child read x
parent read x
child read x
parent read x
child read x
parent read x
