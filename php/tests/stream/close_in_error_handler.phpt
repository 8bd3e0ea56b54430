--TEST--
An error handler that closes a watched socket during a transport call invalidates its watcher
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\Context;

on_each_backend(function (Context $context) {
    [$stream, $peer] = socket_pair();
    $watcher = watch($context, $stream);
    fclose($peer);
    // Later PHP versions refuse the fclose() while the call runs.
    set_error_handler(function () use ($stream, &$isHandlerCalled) {
        $isHandlerCalled = true;
        @fclose($stream);
    });
    stream_socket_sendto($stream, 'x');
    restore_error_handler();
    show('handler called', $isHandlerCalled);
    show('active only if open', $watcher->isActive() === is_resource($stream));
    if (is_resource($stream)) {
        fclose($stream);
    }
    [$next, $nextPeer] = readable_pair();
    watch($context, $next, data: 'next');
    show('reused fd', ready_now($context));
});
?>
--EXPECT--
handler called: true
active only if open: true
reused fd: [next=Read]
