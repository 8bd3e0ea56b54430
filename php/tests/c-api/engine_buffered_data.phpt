--TEST--
The has_buffered_data hook of a handle class on the engine's C API makes a Read watcher ready
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless(class_exists('BufferedEngineHandle'), 'needs PHP 8.6.0 and the extension in c-api/extension');
?>
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Backend, Context, Event};

on_each_backend(function (Context $context, Backend $backend) {
    $watcher = $context->add($handle = new BufferedEngineHandle(), [Event::Read], 'handle');
    show('empty', ready_now($context));
    $handle->setBuffered(true);
    show('buffered', [ready_soon($context), ready_now($context)]);

    $other = new Context($backend);
    $other->add($handle, [Event::Read], 'other');
    show('second context', ready_now($other));
    unset($other);

    $watcher->modifyEvents([Event::Read, Event::OneShot]);
    show('one-shot', [ready_now($context), ready_now($context)]);
    $watcher->modifyEvents([Event::Write]);
    show('without Read', ready_now($context));
    $watcher->modifyEvents([Event::Read]);
    show('timeout', $context->getTimeout());
    $handle->setBuffered(false);
    show('drained', ready_now($context));
    $handle->setBuffered(true);
    $watcher->remove();
    unset($watcher, $handle);
    show('removed', ready_now($context));
});
?>
--EXPECT--
empty: []
buffered: [[handle=Read], [handle=Read]]
second context: [other=Read]
one-shot: [[handle=Read], []]
without Read: []
timeout: 0.000000000
drained: []
removed: []
