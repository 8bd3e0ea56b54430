--TEST--
A socket that pg_connection_reset() has reopened under its descriptor can be watched again
--EXTENSIONS--
pcntl
pgsql
--FILE--
<?php
require __DIR__ . '/../support/loops.inc';

// Serves the protocol's startup phase, and sends a notification for each byte on $control.
function serve_postgres($server, $control): never
{
    $message = fn(string $type, string $body) => $type . pack('N', strlen($body) + 4) . $body;
    while (true) {
        $streams = [$server, $control];
        stream_select($streams, $none, $none, null);
        if (in_array($server, $streams, true)) {
            $client = stream_socket_accept($server);
            fread($client, 8192);
            fwrite($client, $message('R', pack('N', 0)) . $message('S', "server_version\00018.0\0") . $message('Z', 'I'));
        } elseif (fread($control, 1) !== '') {
            fwrite($client, $message('A', pack('N', 1) . "channel\0payload\0"));
        } else {
            exit;
        }
    }
}

$server = stream_socket_server('tcp://127.0.0.1:0');
[$control, $serverControl] = create_socket_pair();
if (!pcntl_fork()) {
    fclose($control);
    serve_postgres($server, $serverControl);
}
$port = substr(strrchr(stream_socket_get_name($server, false), ':'), 1);

test_each_loop(function (TestLoop $loop) use ($port, $control): void {
    $connection = pg_connect("host=127.0.0.1 port=$port sslmode=disable gssencmode=disable", PGSQL_CONNECT_FORCE_NEW);
    $socket = pg_socket($connection);
    foreach (['first connection', 'same stream', 'new stream'] as $step) {
        $loop->add('readable', $step === 'new stream' ? pg_socket($connection) : $socket, function (Closure $cancel) use ($connection, $step): void {
            echo "$step: ", pg_get_notify($connection)['payload'], "\n";
            $cancel();
            pg_connection_reset($connection);
        });
        $loop->add('delay', 0, fn() => fwrite($control, 'x'));
        $loop->run();
    }
});
fclose($control);
pcntl_wait($status);
?>
--EXPECT--
first connection: payload
same stream: payload
new stream: payload
