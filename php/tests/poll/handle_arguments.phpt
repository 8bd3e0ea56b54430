--TEST--
StreamPollHandle takes only an open stream
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

attempt('string', fn() => new StreamPollHandle('php://stdin'));
attempt('int', fn() => new StreamPollHandle(0));
attempt('null', fn() => new StreamPollHandle(null));
attempt('stream context', fn() => new StreamPollHandle(stream_context_create()));
[$stream, $peer] = socket_pair();
fclose($stream);
attempt('closed', fn() => new StreamPollHandle($stream));
show('named argument', (new StreamPollHandle(stream: $peer))->getStream() === $peer);
?>
--EXPECT--
string: TypeError: StreamPollHandle::__construct(): Argument #1 ($stream) must be of type resource, string given
int: TypeError: StreamPollHandle::__construct(): Argument #1 ($stream) must be of type resource, int given
null: TypeError: StreamPollHandle::__construct(): Argument #1 ($stream) must be of type resource, null given
stream context: TypeError: StreamPollHandle::__construct(): Argument #1 ($stream) must be an open stream resource
closed: TypeError: StreamPollHandle::__construct(): Argument #1 ($stream) must be an open stream resource
named argument: true
