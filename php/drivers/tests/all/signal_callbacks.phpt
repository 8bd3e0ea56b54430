--TEST--
Each delivery of a signal runs all of its callbacks; Workerman's interface has one
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
require __DIR__ . '/../support/loops.inc';

// A thread-safe PHP uses SIGRTMIN for its execution timeout.
const QUEUED_SIGNAL = SIGRTMIN + 1;

test_each_loop(function (TestLoop $loop): void {
    foreach (['a', 'b'] as $name) {
        $loop->add('signal', QUEUED_SIGNAL, function (Closure $cancel) use ($name): void {
            static $count = 0;
            echo $name;
            ++$count < 3 || $cancel();
        });
    }
    for ($count = 0; $count < 3; $count++) {
        posix_kill(getmypid(), QUEUED_SIGNAL);
    }
    $loop->run();
    echo "\n";
    print_result('SIGKILL', fn() => $loop->add('signal', SIGKILL, fn() => null));
});
?>
--EXPECTF--
-- PhpPoll\Driver\RevoltDriver
ababab
SIGKILL: Revolt\EventLoop\UnsupportedFeatureException: %s Argument #1 ($signal) %s
-- PhpPoll\Driver\ReactLoop
ababab
SIGKILL: ValueError: %s Argument #1 ($signal) %s
-- PhpPoll\Driver\WorkermanLoop
bbb
SIGKILL: ValueError: %s Argument #1 ($signal) %s
