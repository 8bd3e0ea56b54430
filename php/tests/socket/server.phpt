--TEST--
Sockets accept, connect and fail to connect through a context
--EXTENSIONS--
sockets
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    $server = socket_create(AF_INET, SOCK_STREAM, SOL_TCP);
    socket_bind($server, '127.0.0.1');
    socket_getsockname($server, $host, $port);
    $connect = function () use ($context, $host, $port) {
        $client = socket_create(AF_INET, SOCK_STREAM, SOL_TCP);
        socket_set_nonblock($client);
        @socket_connect($client, $host, $port);
        $watcher = $context->add(SocketPollWeakHandle::create($client), [Event::Write, Event::OneShot]);
        $context->wait();
        show('connect', [$watcher->hasTriggered(Event::Error), socket_get_option($client, SOL_SOCKET, SO_ERROR) === SOCKET_ECONNREFUSED]);
        return $client;
    };
    $connect();
    socket_listen($server);
    $client = $connect();
    watch_handle($context, new SocketPollHandle($server), 'server');
    show('pending', ready_soon($context));
    $accepted = socket_accept($server);
    socket_close($accepted);
    show('accepted', ready_now($context));
});
?>
--EXPECT--
connect: [true, true]
connect: [false, false]
pending: [server=Read]
accepted: []
