--TEST--
A one-shot watcher of a NotifyHandle is silent until it is modified
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    $watcher = $context->add(raised(), [Event::Notify, Event::OneShot], 'handle');
    show('once', [ready_now($context), sleeps($context)]);
    $watcher->modifyEvents([Event::Notify]);
    show('modified', [ready_now($context), ready_now($context)]);
    $watcher->remove();
    show('removed', sleeps($context));
});
?>
--EXPECT--
once: [[handle=Notify], true]
modified: [[handle=Notify], [handle=Notify]]
removed: true
