--TEST--
A filtered stream is polled by the descriptor below
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\Context;

on_each_backend(function (Context $context) {
    [$stream, $peer] = socket_pair();
    stream_filter_append($stream, 'string.toupper', STREAM_FILTER_READ);
    watch($context, $stream);
    show('idle', ready_now($context));
    fwrite($peer, 'abc');
    show('written', [ready_now($context), fread($stream, 10), ready_now($context)]);
});
?>
--EXPECT--
idle: []
written: [[stream=Read], ABC, []]
