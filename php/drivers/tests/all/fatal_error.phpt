--TEST--
After exit() or a fatal error in a callback, a shutdown function can run the loop
--EXTENSIONS--
pcntl
--FILE--
<?php
require __DIR__ . '/../support/loops.inc';

ini_set('display_errors', 0);
ini_set('log_errors', 0);
foreach ([PhpPoll\Driver\RevoltDriver::class, PhpPoll\Driver\ReactLoop::class, PhpPoll\Driver\WorkermanLoop::class] as $class) {
    foreach ([fn() => exit(3), fn() => eval('function print_result() {}')] as $failure) {
        if (!pcntl_fork()) {
            $loop = new TestLoop(new $class());
            [$stream, $peer] = create_socket_pair();
            $cancel = $loop->add('readable', $stream, fn() => print "readable\n");
            $loop->add('delay', 0, $failure);
            $loop->add('delay', 0, fn() => print 'remaining callback; ');
            register_shutdown_function(function () use ($loop, $cancel): void {
                echo 'shutdown; ';
                $loop->add('delay', 0, $cancel);
                $loop->run();
            });
            $loop->run();
            exit(1);
        }
        pcntl_wait($status);
        echo pcntl_wifexited($status) ? pcntl_wexitstatus($status) : 'killed', "\n";
    }
}
?>
--EXPECT--
shutdown; remaining callback; 3
shutdown; remaining callback; 255
shutdown; remaining callback; 3
shutdown; remaining callback; 255
shutdown; remaining callback; 3
shutdown; remaining callback; 255
