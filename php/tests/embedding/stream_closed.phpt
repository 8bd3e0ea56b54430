--TEST--
Closing a context's stream harms neither the context nor, from a child, the parent
--EXTENSIONS--
pcntl
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_without_epoll();
?>
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Backend, Context, NotifyHandle};

$context = new Context(Backend::Epoll);
fclose($context->getStream());
$reuse = socket_pair();
watch_handle($context, $notify = new NotifyHandle());
watch($outer = new Context(), $context->getStream());
in_child(function () use ($context, $notify) {
    watch($outer = new Context(), $context->getStream());
    $notify->notify();
    show('child', [ready_soon($outer), ready_now($context)]);
});
show('parent', ready_now($outer));
$notify->notify();
show('raised', [ready_soon($outer), ready_now($context)]);
?>
--EXPECT--
child: [[stream=Read], [handle=Notify]]
parent: []
raised: [[stream=Read], [handle=Notify]]
