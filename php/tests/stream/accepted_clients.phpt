--TEST--
A client of a watched listener lives a life of its own
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\Context;

on_each_backend(function (Context $context) {
    [$server, $address] = listener();
    $listening = watch_weakly($context, $server, 'server');
    $clients = [stream_socket_client("tcp://$address"), stream_socket_client("tcp://$address")];
    fclose(stream_socket_accept($server));
    $accepted = stream_socket_accept($server);
    $watcher = watch_weakly($context, $accepted, 'client');
    show('an unwatched client closed', $listening->isActive());
    fclose($server);
    fwrite($clients[1], 'x');
    show('the listener closed', ready_soon($context));
    fclose($accepted);
    show('the client closed', $watcher->isActive());
});
?>
--EXPECT--
an unwatched client closed: true
the listener closed: [client=Read]
the client closed: false
