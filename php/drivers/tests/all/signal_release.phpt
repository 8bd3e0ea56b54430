--TEST--
After its last callback is cancelled, a signal has its default action at once
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
require __DIR__ . '/../support/loops.inc';

foreach ([PhpPoll\Driver\RevoltDriver::class, PhpPoll\Driver\ReactLoop::class, PhpPoll\Driver\WorkermanLoop::class] as $class) {
    if (!pcntl_fork()) {
        $loop = new TestLoop(new $class());
        $loop->add('signal', SIGTERM, function (Closure $cancel): void {
            echo 'first SIGTERM; ';
            $cancel();
            posix_kill(getmypid(), SIGTERM);
            echo 'survived; ';
        });
        posix_kill(getmypid(), SIGTERM);
        $loop->run();
        exit;
    }
    pcntl_wait($status);
    print_result('killed', fn() => pcntl_wifsignaled($status) && pcntl_wtermsig($status) === SIGTERM);
}
?>
--EXPECT--
first SIGTERM; killed: true
first SIGTERM; killed: true
first SIGTERM; killed: true
