--TEST--
The RFC's example "Polling Socket Objects" runs as written, on a port of ours
--EXTENSIONS--
sockets
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
require __DIR__ . '/../support/sources.inc';
skip_unless((bool) specification('rfc-poll-api-additions'), '*** needs the text of the RFC, in PHP_POLL_SPEC ***');
?>
--FILE--
<?php
require __DIR__ . '/../support/sources.inc';

[$server, $address] = listener();
$program = run_code(replace_once(rfc_example('Polling Socket Objects'), '8080', explode(':', $address)[1]));
fwrite($client = stream_socket_accept($server), "greeting\n");
echo $program->finish();
?>
--EXPECT--
greeting
