--TEST--
A stream has one weak handle, for as long as it is open
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

[$stream, $peer] = socket_pair();
$handle = StreamPollWeakHandle::create($stream);
show('same again', $handle === StreamPollWeakHandle::create($stream));
show('same for another stream', $handle === StreamPollWeakHandle::create($peer));
show('open', [$handle->isValid(), $handle->isExposed(), $handle->getStream() === $stream]);

$state = new WeakMap();
$state[$handle] = 'kept';
unset($handle);
gc_collect_cycles();
show('with only the stream holding it', $state[StreamPollWeakHandle::create($stream)]);
fclose($stream);
show('entries after the close', count($state));
?>
--EXPECT--
same again: true
same for another stream: false
open: [true, true, true]
with only the stream holding it: kept
entries after the close: 0
