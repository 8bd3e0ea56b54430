--TEST--
A second line in PHP's read buffer is delivered, and half a line does not spin
--FILE--
<?php
require __DIR__ . '/../support/loops.inc';

test_each_loop(function (TestLoop $loop): void {
    [$reader, $writer] = create_socket_pair();
    fwrite($writer, "one\ntwo\nthr");
    $loop->add('readable', $reader, function (Closure $cancel) use ($reader, $writer, $loop): void {
        $line = stream_get_line($reader, 100, "\n");
        echo json_encode($line), "\n";
        match ($line) {
            false => $loop->add('delay', 0.01, fn() => fwrite($writer, "ee\n")),
            'three' => $cancel(),
            default => null,
        };
    });
    $loop->run();
});
?>
--EXPECT--
"one"
"two"
false
"three"
