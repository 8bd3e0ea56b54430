<?php
// One interface over the three adapters.
require __DIR__ . '/autoload.inc';

use PhpPoll\Driver\{ReactLoop, RevoltDriver, WorkermanLoop};

final class TestLoop
{
    public function __construct(public readonly RevoltDriver|ReactLoop|WorkermanLoop $adapter) {}

    // $type is delay, repeat, readable, writable or signal. $callback receives a closure that cancels
    // it, which is also the result.
    public function add(string $type, mixed $source, Closure $callback): Closure
    {
        $adapter = $this->adapter;
        $listener = function () use ($callback, &$cancel): void {
            $callback($cancel);
        };
        $isTimer = $type === 'delay' || $type === 'repeat';
        if ($adapter instanceof ReactLoop) {
            $name = ['delay' => 'Timer', 'repeat' => 'PeriodicTimer', 'readable' => 'ReadStream', 'writable' => 'WriteStream', 'signal' => 'Signal'][$type];
            $timer = $adapter->{"add$name"}($source, $listener);
            return $cancel = match (true) {
                $isTimer => fn() => $adapter->cancelTimer($timer),
                $type === 'signal' => fn() => $adapter->removeSignal($source, $listener),
                default => fn() => $adapter->{"remove$name"}($source),
            };
        }
        $id = $adapter->{$isTimer ? $type : "on$type"}($source, $listener);
        return $cancel = $adapter instanceof RevoltDriver
            ? fn() => $adapter->cancel($id)
            : fn() => $adapter->{"off$type"}($isTimer ? $id : $source);
    }

    public function run(): void
    {
        $this->adapter->run();
    }
}

// Runs $test(TestLoop) on each adapter. Prints the output once if all agree, and otherwise under
// each adapter's name.
function test_each_loop(Closure $test): void
{
    $outputs = [];
    foreach ([RevoltDriver::class, ReactLoop::class, WorkermanLoop::class] as $class) {
        ob_start();
        function_exists('pcntl_async_signals') && pcntl_async_signals(false);
        $test(new TestLoop(new $class()));
        $outputs[$class] = ob_get_clean();
    }
    if (count(array_unique($outputs)) === 1) {
        echo reset($outputs);
        return;
    }
    foreach ($outputs as $class => $output) {
        echo "-- $class\n$output";
    }
}
