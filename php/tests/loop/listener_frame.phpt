--TEST--
The event loop gives each call of a stream listener the frame that a direct call would have
--FILE--
<?php
require __DIR__ . '/../support/loop.inc';

const CALL_COUNT = 3;

class Base
{
    private string $name = 'private';

    public function createBoundListener(): Closure
    {
        return fn($stream) => record($this->name, static::class, $stream);
    }

    public static function receive($stream): void
    {
        record(static::class, $stream);
    }

    public function __call(string $name, array $arguments): void
    {
        record($name, $arguments);
    }
}

final class Derived extends Base {}

function record(mixed ...$values): void
{
    $GLOBALS['records'][] = $values;
}

function create_listeners(): array
{
    $captured = 'captured';
    // More variables than fit into a page of the VM stack.
    $assignments = implode(array_map(fn($index) => "\$v$index = $index;", range(1, 17_000)));
    return [
        'no parameter or variable' => fn() => record(func_get_args()),
        'no parameter' => function () use ($captured): void {
            record(get_defined_vars(), func_get_args(), debug_backtrace()[0]['args']);
            $local = str_repeat($captured, 2);
        },
        'untyped parameter' => function ($stream) use ($captured): void {
            record(get_defined_vars(), func_num_args());
            $local = str_repeat($captured, 2);
        },
        'typed parameter' => fn(mixed $stream) => record($stream),
        'wrong type' => fn(int $stream) => record($stream),
        'optional parameters' => fn($stream = null, $option = new stdClass()) => record($stream, $option::class),
        'typed optional parameter' => fn($stream, bool $option = true) => record($stream, $option),
        'missing argument' => fn($stream, $missing) => record($stream),
        'variadic' => fn(...$arguments) => record($arguments),
        'typed variadic' => fn(int ...$arguments) => record($arguments),
        'empty variadic' => fn($stream, ...$arguments) => record($stream, $arguments),
        'reference variadic' => fn(&...$arguments) => record($arguments[0], $arguments[0] = null),
        'static variable' => function (): void {
            static $count = 0;
            record(++$count);
        },
        'bound object' => (new Derived())->createBoundListener(),
        'called scope' => Derived::receive(...),
        'magic method' => (new Derived())->undefined(...),
        'generator' => function () use ($captured): Generator {
            yield record($captured);
        },
        'large frame' => eval("return function () { record(isset(\$v1)); $assignments record(func_get_args()); };"),
    ];
}

// Returns the records and the exceptions of CALL_COUNT calls of $call.
function collect_records(Closure $call): array
{
    $GLOBALS['records'] = [];
    for ($count = 0; $count < CALL_COUNT; $count++) {
        try {
            $call();
        } catch (Error $error) {
            record($error::class);
        }
    }
    return $GLOBALS['records'];
}

$references = create_listeners();
foreach (create_listeners() as $label => $listener) {
    [$stream, $peer] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
    fwrite($peer, 'x');
    $expected = collect_records(fn() => $references[$label]($stream));
    $loop = new NativeLoop();
    $loop->addReadStream($stream, $listener);
    $actual = collect_records(function () use ($loop): void {
        $loop->futureTick($loop->stop(...));
        $loop->run();
    });
    echo "$label: ", $actual === $expected ? count($actual) : var_export([$expected, $actual], true);
    fread($stream, 1);
    unset($stream, $loop, $expected, $actual, $GLOBALS['records']);
    echo feof($peer) ? " closed\n" : " open\n";
}
?>
--EXPECT--
no parameter or variable: 3 closed
no parameter: 3 closed
untyped parameter: 3 closed
typed parameter: 3 closed
wrong type: 3 closed
optional parameters: 3 closed
typed optional parameter: 3 closed
missing argument: 3 closed
variadic: 3 closed
typed variadic: 3 closed
empty variadic: 3 closed
reference variadic: 3 closed
static variable: 3 closed
bound object: 3 closed
called scope: 3 closed
magic method: 3 closed
generator: 0 closed
large frame: 6 closed
