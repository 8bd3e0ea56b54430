--TEST--
Timers fire by deadline, then in order of creation
--FILE--
<?php
require __DIR__ . '/../support/loops.inc';

test_each_loop(function (TestLoop $loop): void {
    $fired = [];
    for ($index = 0; $index < 20_000; $index++) {
        $loop->add('delay', 0.001, function () use ($index, &$fired): void {
            $fired[] = $index;
        });
    }
    $loop->run();
    print_result('equal delays in order', fn() => $fired === range(0, 19_999));

    // The first timer is overdue before the others exist.
    $loop->add('delay', 0.002, fn() => print "first\n");
    usleep(3000);
    $started = hrtime(true);
    $loop->add('delay', 0.02, fn() => print_result('early', fn() => hrtime(true) - $started < 20_000_000));
    $loop->add('delay', 0, fn() => print "cancelled\n")();
    $loop->add('delay', 0, fn() => print "second\n");
    $cancel = $loop->add('repeat', INF, fn() => print "infinite\n");
    $loop->add('delay', 0.02, $cancel);
    $loop->run();
});
?>
--EXPECT--
equal delays in order: true
first
second
early: false
