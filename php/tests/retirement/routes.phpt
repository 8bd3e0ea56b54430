--TEST--
Every way of closing a stream retires its watchers, in every context
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Backend, Context};

$routes = [
    'fclose' => function (callable $watch) {
        [$stream, $peer] = socket_pair();
        $watch($stream);
        fclose($stream);
    },
    'last reference' => fn(callable $watch) => $watch(socket_pair()[0]),
    'collection' => function (callable $watch) {
        $cycle = new stdClass();
        [$cycle->self, $cycle->stream] = [$cycle, socket_pair()[0]];
        $watch($cycle->stream);
        unset($cycle);
        gc_collect_cycles();
    },
    'pclose' => function (callable $watch) {
        $watch($pipe = popen('cat', 'w'));
        pclose($pipe);
    },
    'proc_close' => function (callable $watch) {
        $process = proc_open(['cat'], [['pipe', 'r']], $pipes);
        $watch($pipes[0]);
        proc_close($process);
        return $pipes;
    },
    'dropped process' => function (callable $watch) {
        $process = proc_open(['cat'], [['pipe', 'r']], $pipes);
        $watch($pipes[0]);
        return $pipes;
    },
    'abandoned fiber' => function (callable $watch) {
        (new Fiber(function () use ($watch) {
            $watch($stream = socket_pair()[0]);
            Fiber::suspend();
        }))->start();
    },
];

on_each_backend(function (Context $first, Backend $backend) use ($routes) {
    $second = new Context($backend);
    foreach ($routes as $name => $route) {
        $lost = [record_removals($first), record_removals($second)];
        $kept = $route(function ($stream) use ($first, $second, &$watchers) {
            $watchers = [watch_weakly($first, $stream), watch_weakly($second, $stream)];
        });
        $alive = [$watchers[0]->isActive(), $watchers[1]->isActive(), $watchers[0]->getHandle()->isValid()];
        show($name, [in_array(true, $alive), ready_now($first), ready_now($second), array_map(count(...), $lost)]);
    }
});
?>
--EXPECT--
fclose: [false, [], [], [1, 1]]
last reference: [false, [], [], [1, 1]]
collection: [false, [], [], [1, 1]]
pclose: [false, [], [], [1, 1]]
proc_close: [false, [], [], [1, 1]]
dropped process: [false, [], [], [1, 1]]
abandoned fiber: [false, [], [], [1, 1]]
