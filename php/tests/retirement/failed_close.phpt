--TEST--
A shutdown, or an fclose() that PHP refuses, retires nothing
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\Context;

on_each_backend(function (Context $context) {
    [$stream, $peer] = socket_pair();
    $watcher = watch_weakly($context, $stream);
    stream_socket_shutdown($stream, STREAM_SHUT_RDWR);
    show('shut down', [$watcher->isActive(), ready_now($context)]);
});

$handle = StreamPollWeakHandle::create($folder = opendir(__DIR__));
show('refused', [@fclose($folder), $handle->isValid()]);
closedir($folder);
show('closedir', $handle->isValid());
?>
--EXPECT--
shut down: [true, [stream=Read+HangUp]]
refused: [false, true]
closedir: false
