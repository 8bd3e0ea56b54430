--TEST--
Input that stays in the buffer starves neither the stream's Write nor another stream, one result at a time
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    [[$stream, $peer], [$other, $otherPeer]] = [socket_pair(), readable_pair()];
    fwrite($peer, 'ab');
    fread($stream, 1);
    $watcher = watch($context, $stream, [Event::Read, Event::Write]);
    $seen = fn() => implode(' ', array_merge(...array_map(fn() => ready_now($context, 1), range(1, 6))));
    show('Write', str_contains($seen(), 'Write'));
    watch($context, $other, data: 'other');
    show('both', [str_contains($results = $seen(), 'Write'), str_contains($results, 'other')]);
});
?>
--EXPECT--
Write: true
both: [true, true]
