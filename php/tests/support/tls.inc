<?php
require_once __DIR__ . '/poll.inc';

// Both ends of a non-blocking TLS connection on loopback, on a throw-away certificate.
// $beforeHandshake is called with each end.
function tls_pair(?callable $beforeHandshake = null): array
{
    $config = tmpfile();
    fwrite($config, "[req]\ndistinguished_name = name\n[name]\n");
    $options = [
        'config' => stream_get_meta_data($config)['uri'],
        'private_key_type' => OPENSSL_KEYTYPE_EC,
        'private_key_bits' => 2048,
        'curve_name' => 'prime256v1',
        'digest_alg' => 'sha256',
    ];
    $key = openssl_pkey_new($options);
    $request = openssl_csr_new(['commonName' => 'localhost'], $key, $options);
    openssl_x509_export(openssl_csr_sign($request, null, $key, 1, $options), $certificate);
    openssl_pkey_export($key, $secret, null, $options);
    $pem = tmpfile();
    fwrite($pem, $certificate . $secret);

    $pair = tcp_pair(['ssl' => [
        'local_cert' => stream_get_meta_data($pem)['uri'],
        'verify_peer' => false,
        'verify_peer_name' => false,
    ]]);
    // TLS 1.2 sends nothing after the handshake, so both ends start out quiet.
    $pending = [STREAM_CRYPTO_METHOD_TLSv1_2_SERVER, STREAM_CRYPTO_METHOD_TLSv1_2_CLIENT];
    array_map(fn($end) => stream_set_blocking($end, false), $pair);
    array_map($beforeHandshake, $pair);
    while ($pending) {
        foreach ($pending as $end => $method) {
            $done = stream_socket_enable_crypto($pair[$end], true, $method);
            if ($done === false) {
                throw new RuntimeException('The handshake failed');
            }
            if ($done) {
                unset($pending[$end]);
            }
        }
    }
    return $pair;
}
