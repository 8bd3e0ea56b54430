--TEST--
A destructor of watcher data may use the context that is releasing it
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    [$stream, $peer] = readable_pair();
    $other = watch($context, $peer, [Event::Write], 'other');
    watch($context, $stream, [Event::Read], new OnDestruct(function () use ($context, $stream, $other) {
        $other->remove();
        watch($context, $stream, [Event::Read], 'successor');
        show('inside', ready_now($context));
    }))->remove();
    show('outside', ready_now($context));
});
?>
--EXPECT--
inside: [successor=Read]
outside: [successor=Read]
