--TEST--
Removing and adding again, as a fiber scheduler does, reports only the latest watcher
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    [$stream, $peer] = readable_pair();
    $watcher = watch($context, $stream);
    foreach ([[Event::Read], [Event::Write], [Event::Read, Event::OneShot], [Event::Read, Event::OneShot], [Event::Read], [Event::HangUp]] as $round => $events) {
        $watcher->remove();
        $watcher = watch($context, $stream, $events, $round);
        show('two waits', [ready_now($context), ready_now($context)]);
    }
});
?>
--EXPECT--
two waits: [[0=Read], [0=Read]]
two waits: [[1=Write], [1=Write]]
two waits: [[2=Read], []]
two waits: [[3=Read], []]
two waits: [[4=Read], [4=Read]]
two waits: [[], []]
