--TEST--
Closing the stream behind a user wrapper retires the wrapper's watchers
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';
require __DIR__ . '/../support/wrapper.inc';

use Io\Poll\Context;

on_each_backend(function (Context $context) {
    [$inner, $peer] = socket_pair();
    $outer = Relay::around($inner);
    $watcher = watch_weakly($context, $outer, 'outer');
    $lost = record_removals($context);
    fclose($inner);
    [$new, $newPeer] = readable_pair();
    show('closed', [$watcher->isActive(), ready_now($context), (array) $lost]);
    watch($context, $new, data: 'new');
    show('its number', ready_now($context));
});
?>
--EXPECT--
closed: [false, [], [outer]]
its number: [new=Read]
