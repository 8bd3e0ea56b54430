--TEST--
The scheduler's timeouts nest, cancellation unwinds a task, and neither leaves a watcher behind
--FILE--
<?php
require __DIR__ . '/../support/sources.inc';

use Io\Poll\Context;

require in_checkout('examples/php/scheduler/Scheduler.php');

on_each_backend(function (Context $context) {
    $scheduler = new Example\Scheduler($context);
    [$stream, $peer] = socket_pair();
    $stall = fn() => $scheduler->readable($stream);
    $outcome = function (string $name, callable $body) {
        try {
            show($name, $body());
        } catch (Exception $error) {
            show($name, $error::class);
        }
    };
    $scheduler->spawn(function () use ($scheduler, $stall, $outcome) {
        $outcome('in time', fn() => $scheduler->timeout(ms(60_000), fn() => $scheduler->sleep(ms(1)) ?? 'result'));
        $outcome('too late', fn() => $scheduler->timeout(ms(1), $stall));
        $outcome('outer', fn() => $scheduler->timeout(ms(0), function () use ($scheduler, $stall) {
            try {
                $scheduler->timeout(ms(0), $stall);
            } catch (Example\TimedOut) {
                $stall();
            }
        }));
        $outcome('around the inner', fn() => $scheduler->timeout(ms(60_000), fn() => $outcome('inner', fn() => $scheduler->timeout(ms(0), $stall))));
        $outcome('nothing left over', fn() => $scheduler->sleep(ms(1)));
    });
    $scheduler->run();

    $scheduler->spawn(fn() => print "never started\n")->cancel();
    $waiting = $scheduler->spawn(fn() => $outcome('waiting', fn() => $scheduler->timeout(ms(60_000), $stall)));
    $own = $scheduler->spawn(function () use ($scheduler, $waiting, $outcome, &$own) {
        $waiting->cancel();
        $own->cancel();
        $outcome('itself', fn() => $scheduler->sleep(ms(60_000)));
    });
    $scheduler->run();
    $waiting->cancel();

    $scheduler->spawn(fn() => throw new RuntimeException('from a task'));
    $scheduler->spawn(fn() => print "the others go on\n");
    attempt('run', $scheduler->run(...));
    $scheduler->run();
    attempt('outside', $stall);
    fwrite($peer, 'x');
    show('left behind', [ready_now($context), $context->getTimeout()]);
});
?>
--EXPECT--
in time: result
too late: Example\TimedOut
outer: Example\TimedOut
inner: Example\TimedOut
around the inner: null
nothing left over: null
itself: Example\Cancelled
waiting: Example\Cancelled
run: RuntimeException: from a task
the others go on
outside: LogicException: Only a task can wait
left behind: [[], null]
