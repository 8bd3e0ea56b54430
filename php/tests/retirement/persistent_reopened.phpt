--TEST--
A persistent stream is retired when PHP finds it dead and connects again
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\Context;

on_each_backend(function (Context $context) {
    [$server, $address] = listener();
    $connect = fn() => stream_socket_client("tcp://$address", flags: STREAM_CLIENT_CONNECT | STREAM_CLIENT_PERSISTENT);
    $lost = record_removals($context);
    $stream = $connect();
    $watcher = watch_weakly($context, $stream, 'first');
    show('reused', StreamPollWeakHandle::create($connect()) === $watcher->getHandle());
    fclose(stream_socket_accept($server));
    show('dead', ready_soon($context));

    $fresh = $connect();
    show('reopened', [$watcher->isActive(), ready_now($context), (array) $lost]);
    watch_weakly($context, $fresh, 'second');
    fwrite($client = stream_socket_accept($server), 'x');
    show('the new link', ready_soon($context));
    fclose($fresh);
});
?>
--EXPECT--
reused: true
dead: [first=Read]
reopened: [false, [], [first]]
the new link: [second=Read]
