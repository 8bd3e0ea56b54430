--TEST--
A Socket and a stream that share a descriptor have a handle each, and either close retires both
--EXTENSIONS--
sockets
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Backend, Context};

$origins = [
    'imported' => function (callable $watch) {
        [$stream, $peer] = socket_pair();
        return [$socket = socket_import_stream($stream), $watch($socket), $stream, $peer];
    },
    'exported before' => function (callable $watch) {
        [$socket, $peer] = socket_objects();
        $stream = socket_export_stream($socket);
        return [$socket, $watch($socket), $stream, $peer];
    },
    'exported after' => function (callable $watch) {
        [$socket, $peer] = socket_objects();
        return [$socket, $watch($socket), socket_export_stream($socket), $peer];
    },
];
on_each_backend(function (Context $context, Backend $backend) use ($origins) {
    $other = new Context($backend);
    foreach ($origins as $name => $open) {
        foreach (['fclose', 'socket_close'] as $close) {
            [$socket, $bySocket, $stream, $peer] = $open(fn($socket) => watch_handle($context, SocketPollWeakHandle::create($socket)));
            $byStream = watch_weakly($other, $stream);
            $close($close === 'fclose' ? $stream : $socket);
            $reuse = readable_pair();
            $alive = [$bySocket->isActive(), $byStream->isActive(), $bySocket->getHandle()->isValid(), $byStream->getHandle()->isValid()];
            show("$name, $close", [in_array(true, $alive), ready_now($context), ready_now($other)]);
        }
    }

    [$stream, $peer] = socket_pair();
    $socket = socket_import_stream($stream);
    $watcher = watch_weakly($context, $stream);
    attempt('both in one context', fn() => watch_handle($context, new SocketPollHandle($socket)));
    unset($socket);
    show('the stream outlives the Socket', $watcher->isActive());

    $socket = socket_import_stream($stream);
    fclose($stream);
    attempt('a Socket whose stream is closed', fn() => new SocketPollHandle($socket));
});
?>
--EXPECT--
imported, fclose: [false, [], []]
imported, socket_close: [false, [], []]
exported before, fclose: [false, [], []]
exported before, socket_close: [false, [], []]
exported after, fclose: [false, [], []]
exported after, socket_close: [false, [], []]
both in one context: Io\Poll\HandleAlreadyWatchedException: Handle already added
the stream outlives the Socket: true
a Socket whose stream is closed: Error: SocketPollHandle::__construct(): Argument #1 ($socket) has already been closed
