--TEST--
A write callback that was added before run() threw does not run once its stream is full
--FILE--
<?php
require __DIR__ . '/../support/loops.inc';

foreach ([PhpPoll\Driver\RevoltDriver::class, PhpPoll\Driver\ReactLoop::class] as $class) {
    $loop = new TestLoop(new $class());
    [$stream, $peer] = create_socket_pair();
    [$closed, $closedPeer] = create_socket_pair();
    $cancelReader = $loop->add('readable', $stream, fn() => null);
    $cancelClosed = $loop->add('readable', $closed, fn() => null);
    $callCount = 0;
    $loop->add('delay', 0.001, function () use ($loop, $stream, $closed, &$cancelWriter, &$callCount): void {
        $cancelWriter = $loop->add('writable', $stream, function () use (&$callCount): void {
            $callCount++;
        });
        fclose($closed);
    });
    try {
        $loop->run();
    } catch (Error) {
        echo "run() threw\n";
    }
    $cancelClosed();
    while (fwrite($stream, str_repeat('x', 65536)) > 0) {
    }
    $loop->add('delay', 0.001, function () use ($cancelReader, $cancelWriter): void {
        $cancelReader();
        $cancelWriter();
    });
    $loop->run();
    echo "calls: $callCount\n";
}
?>
--EXPECT--
run() threw
calls: 0
run() threw
calls: 0
