--TEST--
A weak handle comes only from create(), and only for an open stream
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\Context;

$closed = tmpfile();
fclose($closed);
attempt('a string', fn() => StreamPollWeakHandle::create('stream'));
attempt('closed', fn() => StreamPollWeakHandle::create($closed));
attempt('another resource', fn() => StreamPollWeakHandle::create(stream_context_create()));
attempt('new', fn() => new StreamPollWeakHandle());
attempt('its body', fn() => (new ReflectionMethod(StreamPollWeakHandle::class, '__construct'))->invoke(StreamPollWeakHandle::create(STDERR)));

$memory = fopen('php://memory', 'r+');
$handle = StreamPollWeakHandle::create($memory);
attempt('no descriptor', fn() => watch_handle(new Context(), $handle));
show('open', $handle->isValid());
fclose($memory);
show('closed', $handle->isValid());
?>
--EXPECTF--
a string: TypeError: StreamPollWeakHandle::create(): Argument #1 ($stream) must be of type resource, string given
closed: TypeError: StreamPollWeakHandle::create(): Argument #1 ($stream) must be an open stream resource
another resource: TypeError: StreamPollWeakHandle::create(): Argument #1 ($stream) must be an open stream resource
new: Error: Call to private StreamPollWeakHandle::__construct() from global scope
its body: Error: Direct instantiation of StreamPollWeakHandle is not allowed, use StreamPollWeakHandle::create instead

Warning: Io\Poll\Context::add(): Cannot represent a stream of type MEMORY as a pollable descriptor in %s on line %d
no descriptor: Io\Poll\InvalidHandleException: Invalid handle for polling
open: true
closed: false
