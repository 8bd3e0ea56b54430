--TEST--
The scheduler has two slow requests under way at once
--FILE--
<?php
require __DIR__ . '/../support/sources.inc';

use Io\Poll\Context;

require in_checkout('examples/php/scheduler/Connection.php');

on_each_backend(function (Context $context) {
    // It answers only when both have asked, and the second before the first.
    $server = run_code(<<<'END'
        <?php
        $server = stream_socket_server('tcp://127.0.0.1:0');
        echo stream_socket_get_name($server, false), "\n";
        foreach ([stream_socket_accept($server), stream_socket_accept($server)] as $client) {
            $clients[trim(fgets($client))] = $client;
        }
        foreach (['second', 'first'] as $name) {
            fwrite($clients[$name], "answer to the $name\n");
            stream_get_contents($clients[$name]);
        }
        END);
    $address = $server->line();
    $scheduler = new Example\Scheduler($context);
    foreach (['first', 'second'] as $name) {
        $scheduler->spawn(function () use ($scheduler, $address, $name) {
            $connection = Example\Connection::open($scheduler, $address);
            $connection->write("$name\n");
            echo $connection->readUntil("\n"), "\n";
        });
    }
    $scheduler->run();
    echo $server->finish();

    $scheduler->spawn(fn() => Example\Connection::open($scheduler, $address));
    try {
        $scheduler->run();
    } catch (Example\ConnectionFailed $error) {
        show('nobody listens', str_replace($address, 'it', $error->getMessage()));
    }
});
?>
--EXPECT--
answer to the second
answer to the first
nobody listens: Cannot connect to it
