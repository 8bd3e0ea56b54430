--TEST--
A weak handle stays safe to use after the script drops a persistent stream
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\Context;

on_each_backend(function (Context $context) {
    [$server, $address] = listener();
    $connect = fn() => stream_socket_client("tcp://$address", flags: STREAM_CLIENT_CONNECT | STREAM_CLIENT_PERSISTENT);
    $handle = watch_weakly($context, $connect())->getHandle();
    fwrite($client = stream_socket_accept($server), 'x');
    show('still open', [$handle->isValid(), ready_soon($context)]);
    show('read', fread($handle->getStream(), 1));
    fclose($connect());
    show('closed', [$handle->isValid(), $handle->getStream(), ready_now($context)]);
});
?>
--EXPECT--
still open: [true, [stream=Read]]
read: x
closed: [false, null, []]
