--TEST--
A SocketPollHandle reports, keeps its Socket alive, and is retired by socket_close()
--EXTENSIONS--
sockets
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\Context;

on_each_backend(function (Context $context) {
    [$socket, $peer] = socket_objects();
    $watcher = watch_handle($context, $handle = new SocketPollHandle($socket), 'socket');
    $lost = record_removals($context);
    show('same socket', $handle->getSocket() === $socket);
    attempt('a second handle', fn() => watch_handle($context, new SocketPollHandle($socket)));
    unset($socket);
    show('idle', ready_now($context));
    socket_write($peer, 'x');
    show('written', [ready_now($context), socket_read($handle->getSocket(), 1)]);
    socket_close($peer);
    show('at its end', [ready_now($context), $handle->isValid()]);
    socket_close($handle->getSocket());
    show('closed', [$watcher->isActive(), $handle->isValid(), $handle->getSocket(), ready_now($context), (array) $lost]);
    attempt('add', fn() => watch_handle($context, $handle));
});
?>
--EXPECT--
same socket: true
a second handle: Io\Poll\HandleAlreadyWatchedException: Handle already added
idle: []
written: [[socket=Read], x]
at its end: [[socket=Read+HangUp], true]
closed: [false, false, Socket, [], [socket]]
add: Io\Poll\InvalidHandleException: Invalid handle for polling
