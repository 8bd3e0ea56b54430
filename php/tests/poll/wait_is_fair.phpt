--TEST--
With a small maxEvents, every ready watcher gets its turn
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    for ($pairs = []; count($pairs) < 20;) {
        watch($context, ($pairs[] = readable_pair())[0], [Event::Read], count($pairs));
    }
    for ($seen = [], $round = 0; $round < 5; $round++) {
        array_push($seen, ...ready_now($context, 4));
    }
    show('seen in five waits', count(array_unique($seen)));
});
?>
--EXPECT--
seen in five waits: 20
