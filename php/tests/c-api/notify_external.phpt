--TEST--
A NotifyHandle may stand on an extension's own descriptor
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless(extension_loaded('io_poll_user'), 'needs the extension in c-api/extension');
?>
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    $pipe = new UserPipe();
    $context->add($handle = $pipe->asNotifyHandle(), [Event::Notify], 'external');
    show('at first', ready_now($context));
    $pipe->feed();
    unset($pipe);
    show('raised', ready_now($context));
    $handle->clear();
    show('cleared', ready_now($context));
    user_invalidate($handle);
});
?>
--EXPECT--
at first: []
raised: [external=Notify]
took x
cleared: []
