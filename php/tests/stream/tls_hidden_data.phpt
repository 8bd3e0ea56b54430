--TEST--
Data that feof() pulls into OpenSSL is reported, and a large transfer never stalls
--EXTENSIONS--
openssl
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';
require __DIR__ . '/../support/tls.inc';

use Io\Poll\Context;

on_each_backend(function (Context $context) {
    [$stream, $peer] = tls_pair();
    watch_weakly($context, $stream);
    fwrite($peer, 'abc');
    ready_soon($context);
    show('after feof', [feof($stream), ready_now($context), fread($stream, 10), ready_now($context)]);

    // A record is twice the size of PHP's buffer, and is read in pieces that fit neither.
    for ($round = 0, $intact = true; $round < 10; $round++) {
        fwrite($peer, $sent = random_bytes(16_384));
        for ($received = ''; strlen($received) < strlen($sent) && ready_soon($context);) {
            $received .= fread($stream, 4096 - $round);
        }
        $intact = $intact && $received === $sent;
    }
    show('transfer', [$intact, sleeps($context)]);
});
?>
--EXPECT--
after feof: [false, [stream=Read], abc, []]
transfer: [true, true]
