--TEST--
The RFC's example "Signals" runs as written, on loopback
--EXTENSIONS--
pcntl
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_linux();
require __DIR__ . '/../support/sources.inc';
skip_unless((bool) specification('rfc-poll-api-additions'), '*** needs the text of the RFC, in PHP_POLL_SPEC ***');
?>
--FILE--
<?php
require __DIR__ . '/../support/sources.inc';

$address = listener()[1];
$program = run_code(replace_once(rfc_example('Signals'), '0.0.0.0:8080', $address));
wait_until(fn() => is_listening($address));
// It holds one client at a time, so the second ends the first.
$clients = [stream_socket_client("tcp://$address"), stream_socket_client("tcp://$address")];
show('served', hung_up($clients[0]));
proc_terminate($program->process);
echo $program->finish();
?>
--EXPECT--
served: true
got signal 15, shutting down
