--TEST--
Closing a watched stream never hangs the loop, and a closed stream is rejected
--FILE--
<?php
require __DIR__ . '/../support/loops.inc';

test_each_loop(function (TestLoop $loop): void {
    [$stream, $peer] = create_socket_pair();
    foreach (['socket' => $stream, 'file' => tmpfile()] as $label => $stream) {
        $cancel = $loop->add('readable', $stream, fn() => is_resource($stream) || print "callback\n");
        $loop->add('delay', 0, fn() => fclose($stream));
        print_result($label, $loop->run(...));
        $cancel();
    }

    [$stream, $peer] = create_socket_pair();
    $cancel = $loop->add('readable', $stream, fn() => print "callback\n");
    [$other, $otherPeer] = create_socket_pair();
    $cancelOther = $loop->add('readable', $other, fn() => print "callback\n");
    $loop->add('delay', 0, function () use ($loop, $stream, $cancel, $cancelOther): void {
        fclose($stream);
        $cancel();
        $loop->add('delay', 0, $cancelOther);
    });
    print_result('cancelled after the close', $loop->run(...));
    print_result('closed', fn() => $loop->add('readable', $stream, fn() => null));
    print_result('no stream', fn() => $loop->add('writable', 1, fn() => null));
    print_result('NAN', fn() => $loop->add('delay', NAN, fn() => null));
});
?>
--EXPECTF--
-- PhpPoll\Driver\RevoltDriver
socket: Error: Stream #%d was closed while the event loop was watching it; cancel its callbacks before closing it
file: Error: Stream #%d was closed %s
cancelled after the close: null
closed: TypeError: %s::onReadable(): Argument #1 ($stream) must be an open stream, closed or other resource given
no stream: TypeError: %s::onWritable(): Argument #1 ($stream) must be an open stream, int given
NAN: Error: Delay must be greater than or equal to zero
-- PhpPoll\Driver\ReactLoop
socket: Error: Stream #%d was closed %s
file: Error: Stream #%d was closed %s
cancelled after the close: null
closed: InvalidArgumentException: %s must be an open stream, closed or other resource given
no stream: InvalidArgumentException: %s must be an open stream, int given
NAN: InvalidArgumentException: %s::addTimer(): Argument #1 ($interval) must not be NAN
-- PhpPoll\Driver\WorkermanLoop
callback
socket: null
callback
file: null
cancelled after the close: null
closed: TypeError: %s must be an open stream, closed or other resource given
no stream: TypeError: %s must be an open stream, int given
NAN: ValueError: %s::delay(): Argument #1 ($delay) must not be NAN
