--TEST--
The event loop calls every kind of stream listener, and releases the listener, its stream and its result
--FILE--
<?php
require __DIR__ . '/../support/loop.inc';

final class Tracer
{
    public function __construct(private string $name, private ?NativeLoop $loop = null) {}

    public function remove($stream): void
    {
        $this->loop->removeWriteStream($stream);
        echo ' removed';
    }

    public function __destruct()
    {
        echo " ~$this->name";
    }
}

run_listener('bound closure', fn($loop) => (new Tracer('object', $loop))->remove(...));
run_listener('array', fn($loop) => [new Tracer('object', $loop), 'remove']);
run_listener('internal closure', fn($loop) => $loop->removeWriteStream(...));
run_listener('undeclared parameter', fn($loop) => fn() => $loop->removeWriteStream(func_get_arg(0)));

run_listener('released parameter', fn($loop) => function ($stream) use ($loop): void {
    $count = count(get_resources('stream'));
    $loop->removeWriteStream($stream);
    $stream = null;
    echo ' ', $count - count(get_resources('stream'));
});

run_listener('reference parameter', fn($loop) => function (&$stream) use ($loop): void {
    static $callCount = 0;
    echo ' ', gettype($stream);
    ++$callCount < 2 || $loop->removeWriteStream($stream);
    $stream = null;
});

run_listener('result', fn($loop) => function ($stream) use ($loop): Tracer {
    $loop->removeWriteStream($stream);
    return new Tracer('result');
});

run_listener('reference result', fn($loop) => function &($stream) use ($loop): Tracer {
    $loop->removeWriteStream($stream);
    $result = new Tracer('result');
    return $result;
});

run_listener('generator', function ($loop): Closure {
    $loop->futureTick($loop->stop(...));
    return fn($stream) => yield print ' started';
});

run_listener('exception', fn($loop) => function ($stream) use ($loop): void {
    $loop->removeWriteStream($stream);
    throw new LogicException();
});

run_listener('wrong parameter type', fn() => fn(int $stream) => print ' called');

run_listener('nested run', fn($loop) => function ($stream) use ($loop): void {
    static $depth = 0;
    ++$depth < 3 ? $loop->run() : $loop->removeWriteStream($stream);
    echo ' ', $depth--;
});

// The loop runs in a fiber, which is destroyed while the listener has suspended it.
$fiber = new Fiber(fn() => run_listener('fiber', function ($loop): Closure {
    $tracer = new Tracer('closure');
    return function ($stream) use ($loop, $tracer): void {
        $loop->removeWriteStream($stream);
        Fiber::suspend();
        echo ' ', gettype($stream);
        Fiber::suspend();
    };
}));
$fiber->start();
gc_collect_cycles();
$fiber->resume();
unset($fiber);

run_listener("\nexit", fn() => fn() => exit(' called'));
?>
--EXPECT--
bound closure: removed ~object closed
array: removed ~object closed
internal closure: closed
undeclared parameter: closed
released parameter: 1 closed
reference parameter: resource resource closed
result: ~result closed
reference result: ~result closed
generator: open
exception: LogicException closed
wrong parameter type: TypeError open
nested run: 3 2 1 closed
fiber: resource ~closure
exit: called
