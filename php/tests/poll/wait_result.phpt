--TEST--
wait() returns a list of the watchers that add() gave, each once, while they are ready
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    [$stream, $peer] = readable_pair();
    $watcher = watch($context, $stream, [Event::Read, Event::Write]);
    watch($context, $peer, [Event::Read], 'idle');
    show('no timeout', $context->wait() === [$watcher]);
    show('named limit', $context->wait(maxEvents: 5) === [$watcher]);
    show('still ready', ready_now($context));
    fread($stream, 1);
    show('drained', ready_now($context));
    while (fwrite($stream, str_repeat('x', 65536)) > 0);
    show('full', ready_now($context));
});
?>
--EXPECT--
no timeout: true
named limit: true
still ready: [stream=Read+Write]
drained: [stream=Write]
full: [idle=Read]
