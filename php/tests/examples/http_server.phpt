--TEST--
The HTTP server keeps connections alive, survives bad clients, and stops on a signal
--EXTENSIONS--
pcntl
--FILE--
<?php
require __DIR__ . '/../support/sources.inc';

$server = new Program(php_command(in_checkout('examples/php/http-server.php'), '0'));
$address = substr($server->line(), strlen('Listening on http://'));
$connect = fn() => stream_socket_client("tcp://$address");
$response = function ($stream) {
    preg_match('~^HTTP/1.1 (\d+).*Content-Length: (\d+)~s', read_head($stream), $head);
    return "$head[1] " . trim(stream_get_contents($stream, $head[2]));
};

fwrite($stalled = $connect(), 'GET / HT');
$client = $connect();
foreach (['/', '/slow', '/child', '/missing', '/status'] as $path) {
    fwrite($client, "GET $path HTTP/1.1\r\nHost: test\r\n\r\n");
    show($path, $response($client));
}
fwrite($client, "GET / HTTP/1.1\r\n\r\nGET / HTTP/1.1\r\nConnection: close\r\n\r\n");
show('pipelined', [$response($client), $response($client), hung_up($client)]);

foreach (['GET / HTTP/1.0', 'POST / HTTP/1.1', "GET / HTTP/1.1\r\nContent-Length: 01", 'nonsense'] as $head) {
    fwrite($client = $connect(), "$head\r\n\r\n");
    show(strtr($head, ["\r\n" => ', ']), [$response($client), hung_up($client)]);
}
fwrite($client = $connect(), "GET / HTTP/1.1\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
show('empty body', [$response($client), hung_up($client)]);

// After a connection reset, fread() returns false.
$request = "GET / HTTP/1.1\r\nCookie: " . str_repeat('x', 100_000) . "\r\n\r\n";
$client = $connect();
show('100 kB header', [fwrite($client, $request) === strlen($request), $response($client), fread($client, 1) === '']);

proc_terminate($server->process, SIGUSR1);
echo $server->line(), "\n";
proc_terminate($server->process);
echo $server->finish();
show('the stalled client', hung_up($stalled));
?>
--EXPECTF--
/: 200 Hello
/slow: 200 Hello, at last
/child: 200 The child's exit code is 0
/missing: 404 Not found
/status: 200 connections=2 requests=4 memory=%d
pipelined: [200 Hello, 200 Hello, true]
GET / HTTP/1.0: [200 Hello, true]
POST / HTTP/1.1: [400 Only GET, without a body, true]
GET / HTTP/1.1, Content-Length: 01: [400 Only GET, without a body, true]
nonsense: [400 Only GET, without a body, true]
empty body: [200 Hello, true]
100 kB header: [true, 431 The header is too long, true]
connections=1 requests=12 memory=%d
Stopped
the stalled client: true
