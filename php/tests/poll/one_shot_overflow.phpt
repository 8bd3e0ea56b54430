--TEST--
One-shot watchers that do not fit in a result stay armed
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    for ($pairs = []; count($pairs) < 10;) {
        watch($context, ($pairs[] = readable_pair())[0], [Event::Read, Event::Write, Event::OneShot], count($pairs));
    }
    $results = array_map(fn() => ready_now($context, 4), range(1, 4));
    show('sizes', array_map(count(...), $results));
    show('distinct', count(array_unique(array_merge(...$results))));
});
?>
--EXPECT--
sizes: [4, 4, 2, 0]
distinct: 10
