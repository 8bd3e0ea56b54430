--TEST--
The stream functions give the same results and errors on each kind of stream, watched or not
--EXTENSIONS--
openssl
sockets
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_without_epoll();
?>
--FILE--
<?php
require __DIR__ . '/../support/stream_kinds.inc';

use Io\Poll\{Backend, Context, Event, InvalidHandleException};

function get_comparable_metadata($stream): array
{
    $metadata = stream_get_meta_data($stream);
    return [array_keys($metadata), array_diff_key($metadata, ['uri' => 0, 'wrapper_data' => 0])];
}

function copy_from($stream): array
{
    $byteCount = stream_copy_to_stream($stream, $file = tmpfile());
    return [$byteCount, stream_get_contents($file, offset: 0)];
}

// Each sequence runs on a new stream.
$sequences = [
    'small reads' => [
        fgetc(...), fgets(...), get_comparable_metadata(...), fn($stream) => fgetcsv($stream, escape: ''),
        fn($stream) => fscanf($stream, '%d %s'), fn($stream) => stream_get_line($stream, 100, "\n"), ftell(...),
        fn($stream) => stream_get_line($stream, 100, "\n"), fn($stream) => fread($stream, 100), feof(...),
    ],
    'one large read' => [feof(...), get_comparable_metadata(...), fn($stream) => fread($stream, 100), feof(...)],
    'copy from' => [copy_from(...), feof(...)],
    'writes' => [
        fn($stream) => stream_copy_to_stream(fill_and_rewind(tmpfile())[0], $stream),
        fn($stream, $peer) => is_resource($peer) && get_resource_type($peer) === 'stream' ? fread($peer, 100) : null,
        fn($stream) => fwrite($stream, str_repeat('x', 9000)), fflush(...), fsync(...),
    ],
    'properties' => [
        stream_is_local(...), stream_supports_lock(...), stream_isatty(...),
        fn($stream) => array_keys(stream_context_get_options($stream)),
        fn($stream) => array_keys(socket_get_status($stream)), fn($stream) => fstat($stream)['mode'] ?? null,
        fn($stream) => flock($stream, LOCK_SH), fn($stream) => stream_set_timeout($stream, 1),
        fn($stream) => fseek($stream, 3), fgetc(...), fn($stream) => ftruncate($stream, 5), rewind(...),
    ],
    'casts' => [
        function ($stream) {
            [$read, $none] = [[$stream], null];
            return stream_select($read, $none, $none, 0);
        },
        fn($stream) => is_resource($process = proc_open(['true'], [$stream], $pipes)) ? proc_close($process) : null,
        fn($stream) => (bool) socket_import_stream($stream),
    ],
    'transport' => [
        fn($stream) => (bool) stream_socket_get_name($stream, false),
        fn($stream) => strlen(stream_socket_recvfrom($stream, 5, STREAM_PEEK)),
        fn($stream) => stream_socket_shutdown($stream, STREAM_SHUT_WR),
    ],
];

// Runs $sequence, then fclose(), with a call of $poll($stream) before each step.
function record_results(Closure $factory, array $sequence, Closure $poll): array
{
    [$stream, $peer] = $resources = $factory() + [1 => null];
    $results = Rot13Wrapper::$calls = [];
    foreach ([...$sequence, fclose(...)] as $step) {
        @$poll($stream);
        set_error_handler(function (int $level, string $message) use (&$results) {
            $results[] = preg_replace('/\d+ is not a valid|Descriptor \d+/', '', $message);
        });
        try {
            $results[] = (new ReflectionFunction($step))->isInternal() ? $step($stream) : $step($stream, $peer);
        } catch (Error $error) {
            $results[] = $error->getMessage();
        }
        restore_error_handler();
    }
    return [...$results, Rot13Wrapper::$calls];
}

foreach (get_stream_factories() as $kind => $factory) {
    foreach ($sequences as $name => $sequence) {
        $expected = record_results($factory, $sequence, fn() => null);
        [$context, $watcher] = [new Context(Backend::Poll), null];
        $actual = record_results($factory, $sequence, function ($stream) use ($context, &$watcher) {
            try {
                $watcher ??= $context->add(StreamPollWeakHandle::create($stream), [Event::Read]);
            } catch (InvalidHandleException) {
            }
            ready_now($context);
        });
        if ($actual !== $expected) {
            echo "$kind, $name:\n  expected ", describe($expected), "\n  actual   ", describe($actual), "\n";
        }
        if ($watcher?->isActive()) {
            echo "$kind, $name: the watcher is active after fclose()\n";
        }
    }
    $watchedKinds[$kind] = $watcher !== null;
}
show('without a file descriptor', array_keys($watchedKinds, false, true));
?>
--EXPECTF--
without a file descriptor: [memory, filtered memory, input, directory%S]
