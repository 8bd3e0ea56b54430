--TEST--
Due timers come earliest first and ahead of descriptors, and those that do not fit come next
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, Event, TimerHandle};

on_each_backend(function (Context $context) {
    [$stream, $peer] = readable_pair();
    watch($context, $stream);
    $handle = new TimerHandle(ms(1));
    $watchers = array_map(fn($name) => watch_handle($context, $handle, $name), ['a', 'b', 'c', 'd']);
    watch_timer($context, 3_600_000, 'far');
    $watchers[0]->modifyEvents([Event::Timer]);
    let_pass(1);
    show('all', data_of($context->wait()));

    array_map(fn($watcher) => $watcher->modifyEvents([Event::Timer]), $watchers);
    let_pass(1);
    $results = array_map(fn() => data_of($context->wait(maxEvents: 2)), range(1, 3));
    show('first', $results[0]);
    show('the stream is not starved', in_array('stream', $results[1]));
    show('timers', array_diff(array_merge(...$results), ['stream']));
});
?>
--EXPECT--
all: [b, c, d, a, stream]
first: [a, b]
the stream is not starved: true
timers: [a, b, c, d]
