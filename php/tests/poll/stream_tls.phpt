--TEST--
A TLS stream is accepted, and add() reads nothing from it
--EXTENSIONS--
openssl
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\Context;

require __DIR__ . '/../support/tls.inc';

on_each_backend(function (Context $context) {
    [$stream, $peer] = tls_pair();
    stream_set_read_buffer($stream, 0);
    $watcher = watch($context, $stream);
    show('idle', ready_now($context));
    fwrite($peer, 'abc');
    show('written', [ready_soon($context), fread($stream, 1)]);
    $watcher->remove();
    watch($context, $stream);
    show('unread_bytes', stream_get_meta_data($stream)['unread_bytes']);
    show('the rest', fread($stream, 10));
});
?>
--EXPECT--
idle: []
written: [[stream=Read], a]
unread_bytes: 0
the rest: bc
