--TEST--
Fibers that await their sockets pass a message round a ring
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event};
use Time\Duration;

on_each_backend(function (Context $context) {
    $pairs = array_map(fn() => socket_pair(), range(0, 4));
    foreach ($pairs as $index => [$stream]) {
        (new Fiber(function () use ($context, $stream, $index, $pairs) {
            $watcher = watch($context, $stream, [Event::Read], Fiber::getCurrent());
            Fiber::suspend();
            $watcher->remove();
            fwrite($pairs[($index + 1) % 5][1], fread($stream, 100) . $index);
        }))->start();
    }
    fwrite($pairs[0][1], '>');
    while ($watchers = $context->wait(Duration::fromSeconds(0))) {
        array_map(fn($watcher) => $watcher->getData()->resume(), $watchers);
    }
    show('message', fread($pairs[0][0], 100));
});
?>
--EXPECT--
message: >01234
