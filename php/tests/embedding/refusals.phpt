--TEST--
A backend without a descriptor cannot be embedded, nor a context in itself
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_without_epoll();
?>
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Backend, Context, ContextHandle};

$poll = new Context(Backend::Poll);
attempt('stream', $poll->getStream(...));
attempt('handle', fn() => watch_handle(new Context(), new ContextHandle($poll)));

[$first, $second] = [new Context(Backend::Epoll), new Context(Backend::Epoll)];
attempt('itself', fn() => watch_handle($first, new ContextHandle($first)));
watch_handle($first, new ContextHandle($second));
attempt('twice', fn() => watch_handle($first, new ContextHandle($second)));
attempt('a circle', fn() => watch_handle($second, new ContextHandle($first)));
watch_timer($second, 0);
show('still working', ready_soon($first));

watch_timer($second, 0, $first);
$reference = WeakReference::create($first);
unset($first, $second);
gc_collect_cycles();
show('collected', $reference->get());
?>
--EXPECTF--
stream: Io\Poll\FailedContextInitializationException(11): %s
handle: Io\Poll\FailedHandleAddException(11): Failed to add handle
itself: Io\Poll\FailedHandleAddException(%d): Failed to add handle
twice: Io\Poll\HandleAlreadyWatchedException: Handle already added
a circle: Io\Poll\FailedHandleAddException(%d): Failed to add handle
still working: [handle=Read]
collected: null
