--TEST--
A NotifyHandle is reported, in every context, from notify() until one clear()
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Backend, Context, NotifyHandle};

on_each_backend(function (Context $context, Backend $backend) {
    $handle = new NotifyHandle();
    watch_handle($context, $handle);
    $handle->clear();
    show('new', sleeps($context));
    for ($count = 0; $count < 100_000; $count++) {
        $handle->notify();
    }
    show('raised', [summarize($context->wait()), summarize($context->wait())]);
    watch_handle($other = new Context($backend), $handle, 'later');
    show('added when raised', ready_now($other));
    $handle->clear();
    show('cleared', [ready_now($other), sleeps($context)]);
    $handle->notify();
    show('raised again', ready_now($context));
    attempt('twice in a context', fn() => watch_handle($context, $handle));
    attempt('constructed again', $handle->__construct(...));
});
?>
--EXPECT--
new: true
raised: [[handle=Notify], [handle=Notify]]
added when raised: [later=Notify]
cleared: [[], true]
raised again: [handle=Notify]
twice in a context: Io\Poll\HandleAlreadyWatchedException: Handle already added
constructed again: Error: Io\Poll\NotifyHandle object is already constructed
