--TEST--
Event::Priority reports TCP urgent data, on the backends that say so
--EXTENSIONS--
sockets
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless(Io\Poll\Backend::Poll->supportsPriority(), 'needs a backend with Event::Priority');
?>
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Backend, Context, Event};

on_each_backend(function (Context $context, Backend $backend) {
    [$stream, $peer] = tcp_pair();
    $watcher = watch($context, $stream, [Event::Priority]);
    show('supported', $backend->supportsPriority());
    fwrite($peer, 'ordinary');
    show('ordinary data', sleeps($context));
    stream_socket_sendto($peer, '!', STREAM_OOB);
    show('urgent data', ready_soon($context));
    $watcher->modifyEvents([Event::Priority, Event::Read]);
    show('with Read', [$watcher->getWatchedEvents(), ready_now($context)]);
    $watcher->modifyEvents([Event::Read]);
    show('not asked for', ready_now($context));
    $watcher->remove();

    $context->add(new SocketPollHandle(socket_import_stream($stream)), [Event::Priority], 'socket');
    show('on a Socket', ready_now($context));
    show('taken', [stream_socket_recvfrom($stream, 1, STREAM_OOB), ready_now($context)]);
}, 'supportsPriority');
?>
--EXPECT--
supported: true
ordinary data: true
urgent data: [stream=Priority]
with Read: [[Read, Priority], [stream=Read+Priority]]
not asked for: [stream=Read]
on a Socket: [socket=Priority]
taken: [!, []]
