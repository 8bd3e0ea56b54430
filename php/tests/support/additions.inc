<?php
// What the tests of the RFC's additions share.
require_once __DIR__ . '/poll.inc';

use Io\Poll\{Context, Event, Handle, NotifyHandle, ProcessHandle, SignalHandle, TimerHandle, Watcher};
use Time\Duration;

function ms(int $milliseconds): Duration
{
    return Duration::fromMilliseconds($milliseconds);
}

function own_event(Handle $handle): Event
{
    return match ($handle::class) {
        TimerHandle::class => Event::Timer,
        NotifyHandle::class => Event::Notify,
        SignalHandle::class => Event::Signal,
        ProcessHandle::class => Event::Process,
        default => Event::Read,
    };
}

function watch_handle(Context $context, Handle $handle, mixed $data = 'handle'): Watcher
{
    return $context->add($handle, [own_event($handle)], $data);
}

function watch_weakly(Context $context, $stream, mixed $data = 'stream'): Watcher
{
    return watch_handle($context, StreamPollWeakHandle::create($stream), $data);
}

function watch_timer(Context $context, int $milliseconds, mixed $data = 'timer', bool $periodic = false): Watcher
{
    return watch_handle($context, new TimerHandle(ms($milliseconds), $periodic), $data);
}

function raised(): NotifyHandle
{
    $handle = new NotifyHandle();
    $handle->notify();
    return $handle;
}

// The watchers' data, in the order of the result.
function data_of(array $watchers): array
{
    return array_map(fn($watcher) => $watcher->getData(), $watchers);
}

// A list that collects the data of each watcher that the context loses.
function record_removals(Context $context): ArrayObject
{
    $lost = new ArrayObject();
    $context->onWatcherRemoved(fn(Watcher $watcher) => $lost->append($watcher->getData()));
    return $lost;
}

// Queues a removal notice for each name.
function lose(Context $context, mixed ...$names): void
{
    foreach ($names as $name) {
        [$stream, $peer] = socket_pair();
        watch($context, $stream, data: $name);
        fclose($stream);
    }
}

// Whether the other end of the connection is closed.
function hung_up($peer): bool
{
    stream_get_contents($peer);
    return feof($peer);
}

function socket_objects(): array
{
    socket_create_pair(AF_UNIX, SOCK_STREAM, 0, $pair);
    array_map(socket_set_nonblock(...), $pair);
    return $pair;
}

// Returns what $condition returns, once that is truthy.
function wait_until(callable $condition): mixed
{
    for ($deadline = hrtime(true) + 30e9; !$result = $condition(); usleep(1000)) {
        if (hrtime(true) > $deadline) {
            throw new RuntimeException('The condition never came true');
        }
    }
    return $result;
}

// Lets at least this much time pass, whatever signals arrive.
function let_pass(int $milliseconds): void
{
    $end = hrtime(true) + $milliseconds * 1e6;
    wait_until(fn() => hrtime(true) >= $end);
}

function raise(int ...$signals): void
{
    foreach ($signals as $signal) {
        posix_kill(getmypid(), $signal);
    }
}

function signal_names(array $signals): array
{
    $known = ['SIGHUP', 'SIGINT', 'SIGUSR1', 'SIGUSR2', 'SIGPIPE', 'SIGALRM', 'SIGTERM', 'SIGCHLD'];
    $names = array_combine(array_map(constant(...), $known), $known);
    return array_map(fn($signal) => $names[$signal] ?? $signal, $signals);
}

function delivered(SignalHandle $handle): array
{
    return signal_names($handle->getDelivered());
}

// A wait status in words. It does without pcntl.
function status_text(?int $status): string
{
    return match (true) {
        $status === null => 'no status',
        ($status & 0x7f) === 0 => 'exit ' . ($status >> 8),
        default => 'signal ' . ($status & 0x7f),
    };
}

// Starts a child that runs $body and exits with what that returns. Needs pcntl.
function fork(callable $body): int
{
    $pid = pcntl_fork();
    if ($pid === 0) {
        while (ob_get_level() > 0) {
            ob_end_clean();
        }
        exit($body() ?? 0);
    }
    return $pid;
}

// Watches the process until its exit is reported.
function await_exit(Context $context, ProcessHandle $handle): ProcessHandle
{
    $watcher = watch_handle($context, $handle);
    if ($context->wait(ms(30_000)) !== [$watcher]) {
        throw new RuntimeException('The exit was not reported');
    }
    $watcher->remove();
    return $handle;
}

// A shell command that turns into the PHP under test, with the same settings and extensions.
function php_command(string ...$arguments): string
{
    return shell_command(getenv('TEST_PHP_EXECUTABLE'), ...$arguments);
}

function shell_command(string $sapi, string ...$arguments): string
{
    return implode(' ', ['exec', escapeshellarg($sapi), getenv('TEST_PHP_EXTRA_ARGS'), ...array_map(escapeshellarg(...), $arguments)]);
}

// A running command, which does not outlive this object.
final class Program
{
    public $process;
    public $output;

    public function __construct(string $command, ?string $directory = null)
    {
        $this->process = proc_open("$command 2>&1", [1 => ['pipe', 'w']], $pipes, $directory);
        $this->output = $pipes[1];
    }

    public function line(): string
    {
        return rtrim(fgets($this->output));
    }

    // The rest of the output, once the program has ended.
    public function finish(): string
    {
        $output = stream_get_contents($this->output);
        proc_close($this->process);
        return $output;
    }

    public function __destruct()
    {
        if (is_resource($this->process)) {
            proc_terminate($this->process);
            $this->finish();
        }
    }
}

// An empty folder, which goes with its files when the test ends.
function scratch_folder(): string
{
    $folder = sys_get_temp_dir() . '/io_poll_' . bin2hex(random_bytes(6));
    mkdir($folder);
    register_shutdown_function(function () use ($folder) {
        array_map(unlink(...), glob("$folder/*"));
        rmdir($folder);
    });
    return $folder;
}

// A listener on loopback, and its address.
function listener(): array
{
    $server = stream_socket_server('tcp://127.0.0.1:0');
    return [$server, stream_socket_get_name($server, false)];
}

// Watches one of everything, with a cycle and a removal queued. Returns what must stay open.
function watch_everything(Context $context): array
{
    $context->onWatcherRemoved(fn() => $context);
    [$stream, $peer] = $kept = socket_pair();
    watch($context, $peer, data: $context);
    watch_weakly($context, $stream);
    $kept[] = $process = proc_open(['cat'], [['pipe', 'r']], $pipes);
    watch_weakly($context, $kept[] = $pipes[0]);
    foreach ([new TimerHandle(ms(60_000)), new NotifyHandle(), ProcessHandle::fromProcess($process)] as $handle) {
        watch_handle($context, $handle);
    }
    if (!PHP_ZTS || PHP_SAPI === 'cli') {
        watch_handle($context, new SignalHandle([1, 14, 15]));
    }
    if (extension_loaded('sockets')) {
        $kept[] = $sockets = socket_objects();
        watch_handle($context, new SocketPollHandle($sockets[0]));
        watch_handle($context, SocketPollWeakHandle::create($sockets[1]));
    }
    lose($context, 'lost');
    return $kept;
}
