--TEST--
A one-shot timer ends an unlimited wait once, stays active, and is armed again by a modification
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    $watcher = watch_timer($context, 5);
    show('fired', summarize($context->wait()));
    show('afterwards', [$watcher->isActive(), sleeps($context)]);
    $watcher->modifyData('renamed');
    show('modifyData', sleeps($context));
    $watcher->modifyEvents([Event::Timer]);
    show('modifyEvents', summarize($context->wait()));
    $watcher->modify([Event::Timer, Event::OneShot], 'again');
    show('modify', summarize($context->wait()));
    $watcher->modifyEvents([Event::Timer]);
    let_pass(5);
    $watcher->remove();
    show('removed when due', sleeps($context));
});
?>
--EXPECT--
fired: [timer=Timer]
afterwards: [true, true]
modifyData: true
modifyEvents: [renamed=Timer]
modify: [again=Timer]
removed when due: true
