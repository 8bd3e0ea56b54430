--TEST--
Listening and datagram sockets
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    $server = stream_socket_server('tcp://127.0.0.1:0');
    $datagrams = stream_socket_server('udp://127.0.0.1:0', flags: STREAM_SERVER_BIND);
    watch($context, $server, [Event::Read], 'tcp');
    watch($context, $datagrams, [Event::Read], 'udp');
    show('idle', ready_now($context));

    $client = stream_socket_client('tcp://' . stream_socket_get_name($server, false));
    show('connected', ready_soon($context));
    fclose(stream_socket_accept($server));
    fwrite(stream_socket_client('udp://' . stream_socket_get_name($datagrams, false)), 'x');
    show('sent', ready_soon($context));
});
?>
--EXPECT--
idle: []
connected: [tcp=Read]
sent: [udp=Read]
