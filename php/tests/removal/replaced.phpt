--TEST--
A removal is queued only under a callback, and goes to the one that is set at delivery
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\Context;

on_each_backend(function (Context $context) {
    lose($context, 'before any');
    $first = record_removals($context);
    lose($context, 'under the first');
    $second = record_removals($context);
    ready_now($context);
    show('replaced', [(array) $first, (array) $second]);

    foreach ([[null], []] as $arguments) {
        record_removals($context);
        lose($context, 'queued, then unset');
        $context->onWatcherRemoved(...$arguments);
        lose($context, 'while unset');
        ready_now($context);
        $third = record_removals($context);
        show('unset', [ready_now($context), (array) $third]);
    }
});
?>
--EXPECT--
replaced: [[], [under the first]]
unset: [[], []]
unset: [[], []]
