--TEST--
Ready streams are served in turn, also past descriptor 1023
--EXTENSIONS--
posix
--FILE--
<?php
require __DIR__ . '/../support/loops.inc';

$limit = posix_getrlimit()['hard openfiles'];
posix_setrlimit(POSIX_RLIMIT_NOFILE, 2048, $limit === 'unlimited' ? POSIX_RLIMIT_INFINITY : $limit);

test_each_loop(function (TestLoop $loop): void {
    $callCounts = array_fill(0, 600, 0);
    $cancellers = [];
    foreach (array_keys($callCounts) as $index) {
        [$reader, $writers[]] = create_socket_pair();
        fwrite(end($writers), 'x');
        $cancellers[] = $loop->add('readable', $reader, function () use ($loop, $index, &$callCounts, &$cancellers): void {
            $callCounts[$index]++;
            if (array_sum($callCounts) === 1200) {
                array_map(fn(Closure $cancel) => $cancel(), $cancellers);
            }
        });
        $readers[] = $reader;
    }
    $loop->run();
    array_map(fclose(...), [...$readers, ...$writers]);
    print_result('streams by call count', fn() => array_count_values($callCounts));
});
?>
--EXPECT--
streams by call count: {"2":600}
