--TEST--
An extension raises a script's NotifyHandle or its own, from another thread
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless(extension_loaded('io_poll_user'), 'needs the extension in c-api/extension');
?>
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event, NotifyHandle};

on_each_backend(function (Context $context) {
    $context->add($script = new NotifyHandle(), [Event::Notify], 'script');
    $context->add($owned = user_notify_handle(), [Event::Notify], 'owned');
    attempt('by the script', $owned->notify(...));
    show('at first', ready_now($context));
    user_notify_from_thread($script);
    user_notify_from_thread($owned);
    show('raised', ready_now($context));
    $owned->clear();
    show('cleared', ready_now($context));
});

$owner = new stdClass();
$owner->handle = $handle = user_notify_handle($owner);
$reference = WeakReference::create($owner);
unset($owner);
gc_collect_cycles();
show('owner kept', $reference->get());
unset($handle);
gc_collect_cycles();
show('cycle collected', $reference->get());
?>
--EXPECT--
by the script: Error: This Io\Poll\NotifyHandle is raised by its owner and cannot be notified
at first: []
raised: [owned=Notify, script=Notify]
cleared: [script=Notify]
owner kept: stdClass
cycle collected: null
