--TEST--
The scheduler lets a reader and a writer wait on one socket, and tells both of its close
--FILE--
<?php
require __DIR__ . '/../support/sources.inc';

use Io\Poll\Context;

require in_checkout('examples/php/scheduler/Connection.php');

on_each_backend(function (Context $context) {
    $scheduler = new Example\Scheduler($context);
    [$stream, $peer] = socket_pair();
    [$near, $far] = [new Example\Connection($scheduler, $stream), new Example\Connection($scheduler, $peer)];
    // Far more than the buffers hold, so the echo stalls unless the reader runs beside the writer.
    $lines = array_map(fn($number) => str_repeat("$number", 3000), range(100, 199));
    $scheduler->spawn(fn() => $near->write(implode("\n", $lines) . "\n"));
    $scheduler->spawn(fn() => show('echoed', array_map(fn() => $near->readUntil("\n"), $lines) === $lines));
    $scheduler->spawn(fn() => array_map(fn() => $far->write($far->readUntil("\n") . "\n"), $lines));
    $scheduler->run();

    while (fwrite($stream, $lines[0]));
    $scheduler->spawn(fn() => attempt('reader', fn() => $scheduler->readable($stream)));
    $scheduler->spawn(fn() => attempt('writer', fn() => $scheduler->writable($stream)));
    $scheduler->spawn(fn() => attempt('second reader', fn() => $scheduler->readable($stream)));
    $scheduler->spawn(fn() => fclose($stream));
    $scheduler->run();
});
?>
--EXPECT--
echoed: true
second reader: LogicException: Another task waits for Read on this stream
reader: Example\StreamClosed: The stream was closed
writer: Example\StreamClosed: The stream was closed
