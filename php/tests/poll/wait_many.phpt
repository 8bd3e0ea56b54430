--TEST--
By default there is room for every watcher, and maxEvents limits it
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    for ($pairs = []; count($pairs) < 300;) {
        watch($context, ($pairs[] = readable_pair())[0], [Event::Read], count($pairs));
    }
    foreach ([null, 1, 7, 300, 1000] as $maxEvents) {
        $ready = ready_now($context, $maxEvents);
        show(describe($maxEvents), [count($ready), count(array_unique($ready))]);
    }
});
?>
--EXPECT--
null: [300, 300]
1: [1, 1]
7: [7, 7]
300: [300, 300]
1000: [300, 300]
