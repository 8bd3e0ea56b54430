--TEST--
Another extension's handle class is watched, and retired when that extension closes it
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless(extension_loaded('io_poll_user'), 'needs the extension in c-api/extension');
?>
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event, Handle, WeakHandle};

show('interfaces', [new UserPipe() instanceof Handle, new UserPipe() instanceof WeakHandle, new UserWeakPipe() instanceof WeakHandle]);
on_each_backend(function (Context $context) {
    $context->onWatcherRemoved(fn($watcher) => show('removed', $watcher->getData()));
    $watcher = $context->add($pipe = new UserPipe(), [Event::Read], 'pipe');
    show('empty', ready_now($context));
    $pipe->feed();
    show('fed', ready_now($context));
    attempt('again', fn() => $context->add($pipe, [Event::Read]));
    $pipe->close();
    show('closed', [$watcher->isActive(), ready_now($context)]);
    attempt('after the close', fn() => $context->add($pipe, [Event::Read]));
});
?>
--EXPECT--
interfaces: [true, false, true]
empty: []
fed: [pipe=Read]
again: Io\Poll\HandleAlreadyWatchedException: Handle already added
removed: pipe
closed: [false, []]
after the close: Io\Poll\InvalidHandleException: Invalid handle for polling
