--TEST--
A pipe's end of input wakes its reader, and a lost reader wakes the writer
--FILE--
<?php
require __DIR__ . '/../support/loops.inc';

test_each_loop(function (TestLoop $loop): void {
    $process = proc_open('exit 0', [['pipe', 'r'], ['pipe', 'w']], $pipes);
    stream_set_blocking($pipes[0], false);
    @fwrite($pipes[0], str_repeat('x', 1 << 20));
    $loop->add('writable', $pipes[0], fn(Closure $cancel) => $cancel());
    $loop->add('readable', $pipes[1], function (Closure $cancel) use ($pipes): void {
        print_result('end of input', fn() => [fread($pipes[1], 1), feof($pipes[1])]);
        $cancel();
    });
    $loop->run();
    proc_close($process);
});
?>
--EXPECT--
end of input: ["",true]
