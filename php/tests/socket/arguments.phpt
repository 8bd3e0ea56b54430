--TEST--
Socket handles need an open Socket
--EXTENSIONS--
sockets
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

[$socket, $closed] = socket_objects();
socket_close($closed);
attempt('strong', fn() => new SocketPollHandle($closed));
attempt('weak', fn() => SocketPollWeakHandle::create($closed));
attempt('a stream', fn() => new SocketPollHandle(STDERR));
attempt('an object', fn() => SocketPollWeakHandle::create(new stdClass()));
attempt('new', fn() => new SocketPollWeakHandle());
attempt('its body', fn() => (new ReflectionMethod(SocketPollWeakHandle::class, '__construct'))->invoke(SocketPollWeakHandle::create($socket)));
attempt('again', fn() => (new SocketPollHandle($socket))->__construct($socket));
attempt('a watched Socket', fn() => clone $socket);
attempt('closed twice', fn() => socket_close($closed));
?>
--EXPECT--
strong: Error: SocketPollHandle::__construct(): Argument #1 ($socket) has already been closed
weak: Error: SocketPollWeakHandle::create(): Argument #1 ($socket) has already been closed
a stream: TypeError: SocketPollHandle::__construct(): Argument #1 ($socket) must be of type Socket, resource given
an object: TypeError: SocketPollWeakHandle::create(): Argument #1 ($socket) must be of type Socket, stdClass given
new: Error: Call to private SocketPollWeakHandle::__construct() from global scope
its body: Error: Direct instantiation of SocketPollWeakHandle is not allowed, use SocketPollWeakHandle::create instead
again: Error: SocketPollHandle object is already constructed
a watched Socket: Error: Trying to clone an uncloneable object of class Socket
closed twice: Error: socket_close(): Argument #1 ($socket) has already been closed
