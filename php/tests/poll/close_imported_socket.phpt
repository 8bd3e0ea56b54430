--TEST--
socket_close() on an imported Socket closes the stream
--EXTENSIONS--
sockets
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\Context;

on_each_backend(function (Context $context) {
    [$stream, $peer] = readable_pair();
    $watcher = watch($context, $stream);
    socket_close(socket_import_stream($stream));
    show('closed', [$watcher->isActive(), $watcher->getHandle()->isValid(), sleeps($context)]);
});
?>
--EXPECT--
closed: [false, false, true]
