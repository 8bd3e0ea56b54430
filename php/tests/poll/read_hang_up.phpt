--TEST--
On Linux, every backend reports a half-close as ReadHangUp
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless(PHP_OS_FAMILY === 'Linux', 'describes Linux');
?>
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    [$stream, $peer] = readable_pair();
    watch($context, $stream, [Event::ReadHangUp]);
    show('data', ready_now($context));
    stream_socket_shutdown($peer, STREAM_SHUT_WR);
    show('half-closed', ready_now($context));
    fclose($peer);
    show('closed', ready_now($context));
});
?>
--EXPECT--
data: []
half-closed: [stream=ReadHangUp]
closed: [stream=HangUp+ReadHangUp]
