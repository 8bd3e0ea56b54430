--TEST--
Streams that the kernel cannot watch are ready in every iteration
--FILE--
<?php
require __DIR__ . '/../support/loops.inc';

test_each_loop(function (TestLoop $loop): void {
    foreach ([tmpfile(), fopen('/dev/null', 'r+'), fopen('php://temp', 'r+'), fopen('php://memory', 'r+')] as $stream) {
        $counts = ['readable' => 0, 'writable' => 0];
        foreach (array_keys($counts) as $type) {
            $loop->add($type, $stream, function (Closure $cancel) use ($type, &$counts): void {
                ++$counts[$type] < 3 || $cancel();
            });
        }
        $loop->run();
        echo json_encode($counts), "\n";
    }
});
?>
--EXPECT--
{"readable":3,"writable":3}
{"readable":3,"writable":3}
{"readable":3,"writable":3}
{"readable":3,"writable":3}
