--TEST--
A Socket has one weak handle, which every way of closing it retires
--EXTENSIONS--
sockets
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\Context;

$routes = [
    'socket_close' => fn(stdClass $owner) => socket_close($owner->socket),
    'by a callable' => fn(stdClass $owner) => array_map('socket_close', [$owner->socket]),
    'last reference' => fn(stdClass $owner) => $owner->socket = null,
    'collection' => function (stdClass $owner) {
        $cycle = new stdClass();
        [$cycle->self, $cycle->socket, $owner->socket] = [$cycle, $owner->socket, null];
        unset($cycle);
        gc_collect_cycles();
    },
];
on_each_backend(function (Context $context) use ($routes) {
    foreach ($routes as $name => $close) {
        $owner = new stdClass();
        [$owner->socket, $peer] = socket_objects();
        $reference = WeakReference::create(SocketPollWeakHandle::create($owner->socket));
        $watcher = watch_handle($context, $handle = $reference->get(), 'socket');
        $lost = record_removals($context);
        $same = $handle === SocketPollWeakHandle::create($owner->socket) && $handle->getSocket() === $owner->socket;
        $close($owner);
        $retired = !$watcher->isActive() && !$handle->isValid() && $handle->getSocket() === null;
        unset($watcher, $handle);
        show($name, [$same, $retired, socket_read($peer, 1) === '', ready_now($context), count($lost), $reference->get()]);
    }
});
?>
--EXPECT--
socket_close: [true, true, true, [], 1, null]
by a callable: [true, true, true, [], 1, null]
last reference: [true, true, true, [], 1, null]
collection: [true, true, true, [], 1, null]
