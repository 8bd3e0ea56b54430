--TEST--
A watched stream can start TLS, lend its session, and accept clients
--EXTENSIONS--
openssl
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';
require __DIR__ . '/../support/tls.inc';

use Io\Poll\Context;

$context = new Context();
[$stream, $peer] = tls_pair(function ($end) use ($context) {
    watch_weakly($context, $end);
});
fwrite($peer, 'abc');
show('started when watched', [ready_soon($context), fread($stream, 1), ready_now($context), fread($stream, 2)]);

[$server, $client] = tcp_pair(['ssl' => ['verify_peer' => false]]);
stream_set_blocking($client, false);
watch_weakly($context, $client, 'client');
show('session', stream_socket_enable_crypto($client, true, STREAM_CRYPTO_METHOD_TLSv1_2_CLIENT, $peer));
?>
--EXPECTF--
started when watched: [[stream=Read], a, [stream=Read], bc]
session: 0
