<?php
// The native ReactPHP loop, without the framework's interfaces.
final class NativeLoop extends PhpPoll\Internal\ReactLoopBase
{
    public function __construct() {}
}

// Runs a loop with the listener $createListener($loop) on a writable stream. Only the loop refers
// to the stream and to the listener. Prints $label, any exception, and whether the stream was freed.
function run_listener(string $label, Closure $createListener): void
{
    echo "$label:";
    $loop = new NativeLoop();
    [$stream, $peer] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
    $loop->addWriteStream($stream, $createListener($loop));
    unset($stream);
    try {
        $loop->run();
    } catch (Throwable $error) {
        echo ' ', $error::class;
    }
    unset($error);
    echo feof($peer) ? " closed\n" : " open\n";
}
