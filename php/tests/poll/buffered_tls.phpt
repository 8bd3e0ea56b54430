--TEST--
Plaintext that waits inside OpenSSL makes a Read watcher ready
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
    watch($context, $stream);
    fwrite($peer, 'abc');
    ready_soon($context);
    show('one byte read', [fread($stream, 1), ready_now($context)]);
    show('all read', [fread($stream, 10), ready_now($context)]);
});
?>
--EXPECT--
one byte read: [a, [stream=Read]]
all read: [bc, []]
