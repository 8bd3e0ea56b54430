--TEST--
The HTTP server answers 503 while it is out of file descriptors, and then recovers
--EXTENSIONS--
pcntl
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_linux();
?>
--FILE--
<?php
require __DIR__ . '/../support/sources.inc';

function request($stream, string $path): string
{
    fwrite($stream, "GET $path HTTP/1.1\r\n\r\n");
    preg_match('~^HTTP/1.1 (\d+).*Content-Length: (\d+)~s', read_head($stream), $head);
    return "$head[1] " . trim(stream_get_contents($stream, $head[2]));
}

$command = php_command(in_checkout('examples/php/http-server.php'), '0');
$server = new Program("ulimit -n 40 && $command");
$address = substr($server->line(), strlen('Listening on http://'));
$connect = fn() => stream_socket_client("tcp://$address");

$clients = [];
while (($response = request($client = $connect(), '/')) === '200 Hello' && count($clients) < 40) {
    $clients[] = $client;
}
show('first rejected client', [$response, fread($client, 1) === '']);
fclose($client);
show('second rejected client', request($connect(), '/'));
show('existing client', request($clients[0], '/'));
show('child', request($clients[0], '/child'));

$client = $clients[0];
$clients = [];
while (!str_contains(request($client, '/status'), 'connections=1 '));
show('new client', request($connect(), '/'));
fclose($client);
proc_terminate($server->process);
echo $server->finish();
?>
--EXPECT--
first rejected client: [503 Out of file descriptors, true]
second rejected client: 503 Out of file descriptors
existing client: 200 Hello
child: 503 Cannot start a child
new client: 200 Hello
Stopped
