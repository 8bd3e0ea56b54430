--TEST--
Every kind of stream is retired by its close, through weak and strong handles
--EXTENSIONS--
openssl
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';
require __DIR__ . '/../support/tls.inc';
require __DIR__ . '/../support/wrapper.inc';

use Io\Poll\{Backend, Context};

$kinds = [
    'unix' => socket_pair(...),
    'tcp' => tcp_pair(...),
    'tls' => tls_pair(...),
    'listener' => listener(...),
    'udp' => fn() => [stream_socket_server('udp://127.0.0.1:0', flags: STREAM_SERVER_BIND)],
    'pty' => function () {
        $process = proc_open(['true'], [['pty']], $pipes);
        return [$pipes[0], $process];
    },
    'duplicate' => fn() => [fopen('php://stderr', 'w')],
    'filtered' => function () {
        $pair = socket_pair();
        stream_filter_append($pair[0], 'string.rot13');
        return $pair;
    },
    'wrapper' => fn() => [Relay::around(socket_pair()[0])],
    'file' => fn() => [tmpfile()],
    'temp' => fn() => [fopen('php://temp', 'r+')],
];

foreach ($kinds as $name => $open) {
    $parts = $open();
    [$first, $second] = [new Context(Backend::Poll), new Context(Backend::Poll)];
    [$weak, $strong] = [watch_weakly($first, $parts[0]), watch($second, $parts[0])];
    fclose($parts[0]);
    $alive = [$weak->isActive(), $strong->isActive(), $weak->getHandle()->isValid(), $strong->getHandle()->isValid()];
    show($name, [in_array(true, $alive), ready_now($first), ready_now($second)]);
}
?>
--EXPECT--
unix: [false, [], []]
tcp: [false, [], []]
tls: [false, [], []]
listener: [false, [], []]
udp: [false, [], []]
pty: [false, [], []]
duplicate: [false, [], []]
filtered: [false, [], []]
wrapper: [false, [], []]
file: [false, [], []]
temp: [false, [], []]
