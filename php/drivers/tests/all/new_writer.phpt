--TEST--
A write callback that is added to a watched stream runs only while the stream is writable
--FILE--
<?php
require __DIR__ . '/../support/loops.inc';

// Adds $onWritable to $stream in a later iteration than the one that watches it for reading.
function add_writer_later(TestLoop $loop, $stream, Closure $onWritable): void
{
    $cancelReader = $loop->add('readable', $stream, fn() => null);
    [$trigger, $peer] = create_socket_pair();
    fclose($peer);
    $loop->add('readable', $trigger, function (Closure $cancelTrigger) use ($loop, $stream, $onWritable, $cancelReader): void {
        $cancelTrigger();
        $loop->add('writable', $stream, function (Closure $cancel) use ($onWritable, $cancelReader): void {
            if (!$onWritable()) {
                $cancel();
                $cancelReader();
            }
        });
    });
}

function fill_send_buffer($stream): void
{
    while (fwrite($stream, str_repeat('x', 65536)) > 0) {
    }
}

function drain_later(TestLoop $loop, $peer, bool &$isFull): void
{
    $isFull = true;
    $loop->add('delay', 0.02, function () use ($peer, &$isFull): void {
        stream_get_contents($peer);
        $isFull = false;
    });
}

test_each_loop(function (TestLoop $loop): void {
    [$stream, $peer] = create_socket_pair();
    $isFull = false;
    $states = [];
    fill_send_buffer($stream);
    drain_later($loop, $peer, $isFull);
    add_writer_later($loop, $stream, function () use (&$isFull, &$states): bool {
        $states[] = $isFull;
        return false;
    });
    $loop->run();
    print_result('full when added', fn() => $states);

    $states = [];
    add_writer_later($loop, $stream, function () use ($loop, $stream, $peer, &$isFull, &$states): bool {
        $states[] = $isFull;
        if (count($states) === 1) {
            fill_send_buffer($stream);
            drain_later($loop, $peer, $isFull);
        }
        return count($states) < 3;
    });
    $loop->run();
    print_result('full after the first call', fn() => $states);

    $order = '';
    for ($pairs = []; count($pairs) < 300;) {
        $pairs[] = [$stream, $peer] = create_socket_pair();
        fwrite($peer, 'x');
        $loop->add('readable', $stream, function (Closure $cancelReader) use ($loop, $stream, &$order): void {
            $order .= 'r';
            if (strlen($order) <= 300) {
                $loop->add('writable', $stream, function (Closure $cancel) use ($cancelReader, &$order): void {
                    $order .= 'w';
                    $cancel();
                    $cancelReader();
                });
            }
        });
    }
    $loop->run();
    print_result('300 writers run after the readers of the next iteration', fn() => $order === str_repeat('r', 600) . str_repeat('w', 300));
});
?>
--EXPECT--
full when added: [false]
full after the first call: [false,false,false]
300 writers run after the readers of the next iteration: true
