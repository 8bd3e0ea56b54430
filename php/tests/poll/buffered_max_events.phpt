--TEST--
Buffered watchers count against maxEvents, and leave the rest of the room to others
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    foreach (['a', 'b'] as $name) {
        [$stream, $peers[]] = socket_pair();
        fwrite(end($peers), "one\ntwo\n");
        fgets($stream);
        watch($context, $stream, [Event::Read], $name);
    }
    [$stream, $peer] = readable_pair();
    watch($context, $stream, [Event::Read], 'kernel');
    show('room for all', ready_now($context));
    show('room for two', count(ready_now($context, 2)));
});
?>
--EXPECT--
room for all: [a=Read, b=Read, kernel=Read]
room for two: 2
