--TEST--
The cycle collector frees a loop with its callbacks, and destructors may re-enter a loop
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
require __DIR__ . '/../support/loops.inc';

foreach ([PhpPoll\Driver\RevoltDriver::class, PhpPoll\Driver\ReactLoop::class, PhpPoll\Driver\WorkermanLoop::class] as $class) {
    $adapter = new $class();
    $addTimer = $adapter instanceof PhpPoll\Driver\ReactLoop ? 'addTimer' : 'delay';
    $guard = new OnDestruct(function () use ($adapter, $addTimer): void {
        for ($count = 0; $count < 100; $count++) {
            $adapter->$addTimer(0, function () use ($count): void {
                $count < 99 || print 're-entered; ';
            });
        }
    });
    $adapter->$addTimer(0, function () use ($guard): void {});
    unset($guard);
    $adapter->run();

    $loop = new TestLoop($adapter);
    [$stream, $peer] = create_socket_pair();
    foreach (['repeat' => 1, 'readable' => $stream, 'signal' => SIGUSR1] as $type => $source) {
        // pcntl would keep Workerman's loop alive.
        if ($type !== 'signal' || !$adapter instanceof PhpPoll\Driver\WorkermanLoop) {
            $loop->add($type, $source, fn() => $loop);
        }
    }
    method_exists($adapter, 'setErrorHandler') && $adapter->setErrorHandler(fn() => $loop);
    $reference = WeakReference::create($adapter);
    print_result('clone', fn() => clone $adapter);
    print_result('serialize', fn() => serialize($adapter));
    unset($adapter, $loop, $stream, $source);
    gc_collect_cycles();
    gc_collect_cycles();
    pcntl_sigprocmask(SIG_BLOCK, [SIGWINCH], $blocked);
    print_result('freed, closed, unblocked', fn() => [!$reference->get(), feof($peer), !in_array(SIGUSR1, $blocked)]);
}
?>
--EXPECTF--
re-entered; clone: Error: Trying to clone %s
serialize: Exception: Serialization of %s is not allowed
freed, closed, unblocked: [true,true,true]
re-entered; clone: Error: Trying to clone %s
serialize: Exception: Serialization of %s is not allowed
freed, closed, unblocked: [true,true,true]
re-entered; clone: Error: Trying to clone %s
serialize: Exception: Serialization of %s is not allowed
freed, closed, unblocked: [true,true,true]
