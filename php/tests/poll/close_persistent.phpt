--TEST--
A persistent stream is retired by fclose(), and may still be watched at the end
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event};

$server = stream_socket_server('tcp://127.0.0.1:0');
$connect = fn() => stream_socket_client('tcp://' . stream_socket_get_name($server, false), flags: STREAM_CLIENT_CONNECT | STREAM_CLIENT_PERSISTENT);

on_each_backend(function (Context $context) use ($connect) {
    $stream = $connect();
    $watcher = watch($context, $stream, [Event::Write]);
    show(get_resource_type($stream), ready_soon($context));
    fclose($stream);
    show('closed', [$watcher->isActive(), ready_now($context)]);
});

$context = new Context();
show('left watching', watch($context, $connect())->isActive());
?>
--EXPECT--
persistent stream: [stream=Write]
closed: [false, []]
left watching: true
