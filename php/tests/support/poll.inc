<?php
// What the tests of Io\Poll and Time\Duration share. It needs nothing beyond PHP 8.6's API.

use Io\Poll\{Backend, Context, Event, Watcher};
use Time\Duration;

// Runs $test(Context, Backend) on each backend. Prints the output once if all of them agree, and
// otherwise under each one's name. $capability names a method of Backend that selects the backends.
function on_each_backend(callable $test, ?string $capability = null): void
{
    $outputs = [];
    foreach (Backend::getAvailableBackends() as $backend) {
        if ($capability && !$backend->$capability()) {
            continue;
        }
        ob_start();
        try {
            $test(new Context($backend), $backend);
        } catch (Throwable $error) {
            echo 'Uncaught ', describe($error), ' on line ', $error->getLine(), "\n";
        }
        $outputs[$backend->name] = ob_get_clean();
    }
    if (count(array_unique($outputs)) === 1) {
        echo reset($outputs);
        return;
    }
    foreach ($outputs as $name => $output) {
        echo "[$name]\n$output";
    }
}

// One line for a value. Enum cases go by name, and an exception's code follows in brackets.
function describe(mixed $value): string
{
    return match (true) {
        $value instanceof Throwable => $value::class . ($value->getCode() ? "({$value->getCode()})" : '')
            . ': ' . $value->getMessage(),
        $value instanceof UnitEnum => $value->name,
        $value instanceof Duration => sprintf('%s%d.%09d', $value->negative ? '-' : '', $value->seconds, $value->nanoseconds),
        is_object($value) => $value::class,
        is_array($value) => '[' . implode(', ', array_map(describe(...), $value)) . ']',
        is_string($value) => $value,
        is_scalar($value) => var_export($value, true),
        default => get_debug_type($value),
    };
}

function show(string $label, mixed $value): void
{
    echo "$label: ", describe($value), "\n";
}

// Shows what $action returns or throws.
function attempt(string $label, callable $action): void
{
    try {
        $outcome = $action();
    } catch (Throwable $error) {
        $outcome = $error;
    }
    show($label, $outcome);
}

// Two connected, non-blocking Unix sockets.
function socket_pair(): array
{
    $pair = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
    stream_set_blocking($pair[0], false);
    stream_set_blocking($pair[1], false);
    return $pair;
}

// As socket_pair(), with a byte waiting for the first.
function readable_pair(): array
{
    $pair = socket_pair();
    fwrite($pair[1], 'x');
    return $pair;
}

// Both ends of a TCP connection on loopback.
function tcp_pair($options = null): array
{
    $server = stream_socket_server('tcp://127.0.0.1:0', context: stream_context_create($options));
    $client = stream_socket_client('tcp://' . stream_socket_get_name($server, false), context: stream_context_create($options));
    return [stream_socket_accept($server), $client];
}

function watch(Context $context, $stream, array $events = [Event::Read], mixed $data = 'stream'): Watcher
{
    return $context->add(new StreamPollHandle($stream), $events, $data);
}

// The watchers as sorted "data=Event+Event" strings.
function summarize(array $watchers): array
{
    $lines = array_map(
        fn($watcher) => describe($watcher->getData()) . '=' . implode('+', array_column($watcher->getTriggeredEvents(), 'name')),
        $watchers,
    );
    sort($lines);
    return $lines;
}

// What is ready at this moment.
function ready_now(Context $context, ?int $maxEvents = null): array
{
    return summarize($context->wait(Duration::fromSeconds(0), $maxEvents));
}

// What becomes ready first. The limit only keeps a failing test from hanging.
function ready_soon(Context $context): array
{
    return summarize($context->wait(Duration::fromSeconds(30)));
}

// Whether a wait reports nothing, lasts its whole timeout and sleeps rather than spins.
function sleeps(Context $context, int $milliseconds = 50): bool
{
    [$started, $busy] = [hrtime(true), cpu_milliseconds()];
    $watchers = $context->wait(Duration::fromMilliseconds($milliseconds));
    return $watchers === []
        && hrtime(true) - $started >= $milliseconds * 1_000_000
        && cpu_milliseconds() - $busy < $milliseconds / 2;
}

function cpu_milliseconds(): float
{
    $usage = getrusage();
    return ($usage['ru_utime.tv_sec'] + $usage['ru_stime.tv_sec']) * 1e3
        + ($usage['ru_utime.tv_usec'] + $usage['ru_stime.tv_usec']) / 1e3;
}

// Runs $body in a forked child and waits for it. Needs pcntl.
function in_child(callable $body): void
{
    $result = tmpfile();
    $pid = pcntl_fork();
    if ($pid === 0) {
        while (ob_get_level() > 0) {
            ob_end_clean();
        }
        ob_start(function ($output) use ($result) {
            fwrite($result, $output);
            return '';
        });
        try {
            $body();
        } catch (Throwable $error) {
            show('Uncaught in the child', $error);
        }
        exit;
    }
    pcntl_waitpid($pid, $status);
    rewind($result);
    echo stream_get_contents($result), $status === 0 ? '' : "The child's status is $status\n";
}

// Calls $action when it is freed.
final class OnDestruct
{
    public function __construct(private Closure $action) {}

    public function __destruct()
    {
        ($this->action)();
    }
}

// Runs $action while SIGUSR1, which has a handler, keeps arriving. Needs pcntl.
function under_signals(callable $action): void
{
    pcntl_signal(SIGUSR1, fn() => null);
    $sender = proc_open('while kill -USR1 ' . getmypid() . '; do sleep 0.02; done', [], $pipes);
    try {
        $action();
    } finally {
        proc_terminate($sender);
        proc_close($sender);
        pcntl_signal_dispatch();
    }
}

// Prints a class's declaration. With $methods, only that many: the RFC appends its own.
function show_class(string $name, ?int $methods = null): void
{
    $class = new ReflectionClass($name);
    $kind = $class->isEnum() ? ['enum'] : [...Reflection::getModifierNames($class->getModifiers()), $class->isInterface() ? 'interface' : 'class'];
    $parent = $class->getParentClass();
    $interfaces = $parent || $class->isEnum() ? [] : $class->getInterfaceNames();
    echo implode(' ', $kind), " $name", $parent ? " extends $parent->name" : '',
        $interfaces ? ' implements ' . implode(', ', $interfaces) : '', "\n";
    $own = array_filter($class->getMethods(), fn($method) => $method->class === $name && $method->name !== 'cases');
    foreach (array_slice($own, 0, $methods) as $method) {
        $parameters = array_map(
            fn($parameter) => ltrim("{$parameter->getType()} \$$parameter->name")
                . ($parameter->isOptional() ? ' = ' . describe($parameter->getDefaultValue()) : ''),
            $method->getParameters(),
        );
        echo '  ', implode(' ', Reflection::getModifierNames($method->getModifiers())),
            " $method->name(", implode(', ', $parameters), ')',
            $method->hasReturnType() ? ": {$method->getReturnType()}" : '', "\n";
    }
}
