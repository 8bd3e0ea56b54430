--TEST--
A close deactivates all of a stream's watchers before it releases any
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Backend, Context, Event};

on_each_backend(function (Context $context, Backend $backend) {
    [$stream, $peer] = socket_pair();
    [$before, $after] = [new Context($backend), new Context($backend)];
    $first = watch($before, $stream);
    watch($context, $stream, [Event::Read], new OnDestruct(function () use ($first, &$last) {
        show('active', [$first->isActive(), $last->isActive()]);
    }));
    $last = watch($after, $stream);
    fclose($stream);
    echo "closed\n";
});
?>
--EXPECT--
active: [false, false]
closed
