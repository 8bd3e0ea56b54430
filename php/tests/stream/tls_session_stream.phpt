--TEST--
A watched TLS stream is accepted as a session stream, and a watched TLS listener accepts clients
--EXTENSIONS--
openssl
pcntl
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';
require __DIR__ . '/../support/tls.inc';

use Io\Poll\Context;

// tls_pair() deletes its certificate file when it returns.
tls_pair(function ($stream) use (&$certificate) {
    $certificate = file_get_contents(stream_context_get_options($stream)['ssl']['local_cert']);
});
file_put_contents($path = scratch_folder() . '/certificate.pem', $certificate);
$serverOptions = ['ssl' => ['local_cert' => $path, 'session_cache' => true, 'session_id_context' => 'test']];
$server = stream_socket_server('tlsv1.2://127.0.0.1:0', context: stream_context_create($serverOptions));
$address = stream_socket_get_name($server, false);

$pid = fork(function () use ($server) {
    $context = new Context();
    watch($context, $server);
    for ($index = 0; $index < 3; $index++) {
        $clients[] = $client = stream_socket_accept($server, 30);
        fwrite($client, "reply $index");
    }
    fread($client, 1);
    pcntl_exec('/bin/sh', ['-c', ':']); // skips the parent's shutdown functions
});

function create_client_context(array $options = [])
{
    return stream_context_create(['ssl' => ['verify_peer' => false, 'verify_peer_name' => false, ...$options]]);
}

$context = new Context();
$session = stream_socket_client("tlsv1.2://$address", context: create_client_context());
$watcher = watch($context, $session);
show('first', fread($session, 100));

$byArgument = stream_socket_client("tcp://$address", context: create_client_context());
stream_socket_enable_crypto($byArgument, true, STREAM_CRYPTO_METHOD_TLSv1_2_CLIENT, $session);
show('argument', fread($byArgument, 100));

$byOption = stream_socket_client("tlsv1.2://$address", context: create_client_context(['session_stream' => $session]));
show('context option', fread($byOption, 100));

fclose($session);
show('active after fclose()', $watcher->isActive());
fclose($byOption);
pcntl_waitpid($pid, $status);
?>
--EXPECT--
first: reply 0
argument: reply 1
context option: reply 2
active after fclose(): false
