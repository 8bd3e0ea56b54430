--TEST--
A wrapper shares a descriptor with its inner stream, and stream_cast() may re-enter the loop
--FILE--
<?php
require __DIR__ . '/../support/loops.inc';

final class Wrapper
{
    public static $inner;
    public static ?Closure $onCast = null;
    public $context;

    public function stream_open(): bool
    {
        return true;
    }

    public function stream_cast(): mixed
    {
        self::$onCast?->__invoke();
        return self::$inner;
    }
}
stream_wrapper_register('wrapper', Wrapper::class);

test_each_loop(function (TestLoop $loop): void {
    Wrapper::$onCast = null;
    [Wrapper::$inner, $peer] = create_socket_pair();
    $streams = ['inner' => Wrapper::$inner, 'first' => fopen('wrapper://', 'r'), 'second' => fopen('wrapper://', 'r')];
    $log = [];
    foreach ($streams as $name => $stream) {
        $loop->add('readable', $stream, function (Closure $cancel) use ($name, &$log): void {
            $log[] = $name;
            $cancel();
        });
    }
    $loop->add('delay', 0.01, function () use ($peer, &$log): void {
        echo 'before the write: ', count($log), "\n";
        fwrite($peer, 'x');
    });
    $loop->run();
    sort($log);
    echo implode(' ', $log), "\n";

    // The fd is only writable now, and the inner stream is watched first.
    fread(Wrapper::$inner, 1);
    $cancelInner = $loop->add('readable', $streams['inner'], fn() => print "inner is readable\n");
    $cancelReader = $loop->add('readable', $streams['first'], fn() => print "first is readable\n");
    $loop->add('writable', $streams['first'], function (Closure $cancel) use ($cancelInner, $cancelReader): void {
        echo "first is writable\n";
        array_map(call_user_func(...), [$cancel, $cancelInner, $cancelReader]);
    });
    $loop->run();

    Wrapper::$onCast = $loop->add('readable', fopen('wrapper://', 'r'), fn() => print "callback\n");
    print_result('cancelled in stream_cast()', $loop->run(...));

    Wrapper::$onCast = fn() => throw new Exception('from stream_cast()');
    $cancel = $loop->add('readable', fopen('wrapper://', 'r'), fn() => print "callback\n");
    print_result('throws', $loop->run(...));
    Wrapper::$onCast = null;
    $cancel();
});
?>
--EXPECT--
before the write: 0
first inner second
first is writable
cancelled in stream_cast(): null
throws: Exception: from stream_cast()
