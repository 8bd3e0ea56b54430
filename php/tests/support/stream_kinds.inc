<?php
require_once __DIR__ . '/additions.inc';
require_once __DIR__ . '/tls.inc';

const STREAM_INPUT = "first line\nsecond,line\n3 words here\nfourth line\nthe remaining bytes";

// A user wrapper that applies ROT13 in both directions, and logs its reads, writes and close.
final class Rot13Wrapper
{
    public static array $calls = [];
    private static $nextInner;

    public $context;
    private $inner;

    public static function open($inner)
    {
        if (!in_array('rot13', stream_get_wrappers())) {
            stream_wrapper_register('rot13', self::class);
        }
        self::$nextInner = $inner;
        return fopen('rot13://', 'r+');
    }

    public function stream_open(): bool
    {
        [$this->inner, self::$nextInner] = [self::$nextInner, null];
        return true;
    }

    public function stream_cast()
    {
        return $this->inner;
    }

    public function stream_read(int $length): string
    {
        self::$calls[] = "read $length";
        return str_rot13(fread($this->inner, $length));
    }

    public function stream_write(string $data): int
    {
        self::$calls[] = 'write ' . strlen($data);
        return fwrite($this->inner, str_rot13($data));
    }

    public function stream_eof(): bool
    {
        return feof($this->inner);
    }

    public function stream_stat(): array
    {
        return ['size' => 0, 'mode' => 0140777];
    }

    public function stream_close(): void
    {
        self::$calls[] = 'close';
    }
}

function wait_until_readable($stream): void
{
    [$read, $none] = [[$stream], null];
    if (stream_select($read, $none, $none, 30) !== 1) {
        throw new RuntimeException('The stream did not become readable within 30 s');
    }
}

// Sends STREAM_INPUT from $peer to the non-blocking $stream. Returns both.
function send_input($stream, $peer): array
{
    stream_set_blocking($stream, false);
    stream_set_blocking($peer, false);
    fwrite($peer, STREAM_INPUT);
    wait_until_readable($stream);
    return [$stream, $peer];
}

function fill_and_rewind($stream): array
{
    fwrite($stream, STREAM_INPUT);
    rewind($stream);
    return [$stream];
}

function append_read_filter(array $streams): array
{
    stream_filter_append($streams[0], 'string.toupper', STREAM_FILTER_READ);
    return $streams;
}

// Factories by name. Each returns a stream that holds STREAM_INPUT, then what must stay open.
function get_stream_factories(): array
{
    $directory = scratch_folder();
    file_put_contents("$directory/input", STREAM_INPUT);
    $factories = [
        'file' => fn() => fill_and_rewind(tmpfile()),
        'pipe' => function () {
            $process = proc_open(['printf', '%s', STREAM_INPUT], [1 => ['pipe', 'w']], $pipes);
            wait_until(fn() => !proc_get_status($process)['running']);
            return [$pipes[1], $process];
        },
        'socket pair' => fn() => send_input(...socket_pair()),
        'filtered socket pair' => fn() => append_read_filter(send_input(...socket_pair())),
        'tcp' => fn() => send_input(...tcp_pair()),
        'tls' => fn() => send_input(...tls_pair()),
        'filtered tls' => fn() => append_read_filter(send_input(...tls_pair())),
        'persistent tcp' => function () {
            [$server, $address] = listener();
            return send_input(pfsockopen("tcp://$address"), stream_socket_accept($server));
        },
        'udp' => function () {
            $server = stream_socket_server('udp://127.0.0.1:0', flags: STREAM_SERVER_BIND);
            return send_input($server, stream_socket_client('udp://' . stream_socket_get_name($server, false)));
        },
        'exported socket' => function () {
            $sockets = socket_objects();
            return [...send_input(...array_map(socket_export_stream(...), $sockets)), $sockets];
        },
        'user wrapper' => function () {
            [$inner, $peer] = send_input(...socket_pair());
            return [Rot13Wrapper::open($inner), $peer];
        },
        'user wrapper on a file' => fn() => [Rot13Wrapper::open(fill_and_rewind(tmpfile())[0])],
        'memory' => fn() => fill_and_rewind(fopen('php://memory', 'w+')),
        'filtered memory' => fn() => append_read_filter(fill_and_rewind(fopen('php://memory', 'w+'))),
        'temp in memory' => fn() => fill_and_rewind(fopen('php://temp', 'w+')),
        'temp in a file' => fn() => fill_and_rewind(fopen('php://temp/maxmemory:1', 'w+')),
        'data' => fn() => [fopen('data:text/plain;base64,' . base64_encode(STREAM_INPUT), 'r')],
        'input' => fn() => [fopen('php://input', 'r')],
        'directory' => fn() => [opendir($directory)],
        'context stream' => function () {
            $context = new Io\Poll\Context();
            return [$context->getStream(), $context];
        },
    ];
    if (extension_loaded('zlib')) {
        file_put_contents("$directory/input.gz", gzencode(STREAM_INPUT));
        $factories['zlib'] = fn() => [gzopen("$directory/input.gz", 'r')];
    }
    return $factories;
}
