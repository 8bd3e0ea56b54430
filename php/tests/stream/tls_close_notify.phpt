--TEST--
A close_notify that OpenSSL has consumed is reported while the TCP connection stays open
--EXTENSIONS--
openssl
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';
require __DIR__ . '/../support/tls.inc';
require __DIR__ . '/../support/wrapper.inc';

use Io\Poll\Context;

on_each_backend(function (Context $context) {
    foreach (['direct' => fn($stream) => $stream, 'wrapper' => Relay::around(...)] as $name => $wrap) {
        [$stream, $peer] = tls_pair();
        $watcher = watch($context, $wrap($stream));
        fwrite($peer, 'reply');
        stream_socket_enable_crypto($peer, false);
        // Reads without polling, until the kernel has nothing left.
        $data = '';
        wait_until(function () use ($stream, &$data) {
            $data .= fread($stream, 100);
            return stream_get_meta_data($stream)['eof'];
        });
        show($name, [$data, ready_now($context)]);

        // Leaves EAGAIN in errno.
        [$idle, $idlePeer] = socket_pair();
        fread($idle, 1);
        show('after another read', [fread($stream, 1) === '', feof($stream), ready_now($context)]);

        stream_socket_enable_crypto($stream, false);
        show('continues without TLS', ready_now($context));
        $watcher->remove();
    }
});
?>
--EXPECT--
direct: [reply, [stream=Read]]
after another read: [true, true, [stream=Read]]
continues without TLS: []
wrapper: [reply, [stream=Read]]
after another read: [true, true, [stream=Read]]
continues without TLS: []
