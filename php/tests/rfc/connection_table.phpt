--TEST--
The RFC's example "Weak Handles in a Connection Table" runs as written
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
require __DIR__ . '/../support/sources.inc';
skip_unless((bool) specification('rfc-poll-api-additions'), '*** needs the text of the RFC, in PHP_POLL_SPEC ***');
?>
--FILE--
<?php
require __DIR__ . '/../support/sources.inc';

$program = run_code(rfc_example('Weak Handles in a Connection Table') . <<<'END'
    $listener = stream_socket_server('tcp://127.0.0.1:0');
    echo stream_socket_get_name($listener, false), "\n";
    (new Server($listener))->run();
    END);
$address = $program->line();
$clients = array_map(fn() => stream_socket_client("tcp://$address"), range(1, 3));
foreach ($clients as $client) {
    fwrite($client, 'data');
    stream_socket_shutdown($client, STREAM_SHUT_WR);
    show($program->line(), hung_up($client));
}
?>
--EXPECT--
connection closed elsewhere: true
connection closed elsewhere: true
connection closed elsewhere: true
