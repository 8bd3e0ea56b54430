--TEST--
Data in the buffer of the stream behind a user wrapper makes the wrapper's watcher ready
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';
require __DIR__ . '/../support/wrapper.inc';

use Io\Poll\Context;

on_each_backend(function (Context $context) {
    [$inner, $peer] = socket_pair();
    $outer = Relay::around($inner);
    stream_set_chunk_size($outer, 2);
    watch($context, $outer);
    fwrite($peer, 'abcd');
    show('half read', [fread($outer, 2), ready_now($context)]);
    show('all read', [fread($outer, 2), ready_now($context)]);
});
?>
--EXPECT--
half read: [ab, [stream=Read]]
all read: [cd, []]
