<?php
require __DIR__ . '/../tests/support/poll.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    $handle = new PipeHandle();
    $watcher = $context->add($handle, [Event::Read], 'pipe');
    show('idle', ready_now($context));
    show('fed', [$handle->feed(), ready_now($context)]);
    attempt('twice', fn() => $context->add($handle, [Event::Read]));
    $watcher->remove();
    unset($watcher, $handle);

    $watcher = $context->add(new PipeHandle(), [Event::Read], 'successor');
    show('its number reused', ready_now($context));
    $watcher->remove();
});
