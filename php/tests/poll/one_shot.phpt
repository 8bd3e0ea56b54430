--TEST--
A one-shot watcher reports once, stays active, and is re-armed by a modification
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    [$stream, $peer] = readable_pair();
    $twice = fn() => [ready_now($context), ready_now($context)];
    $watcher = watch($context, $stream, [Event::Read, Event::Write, Event::OneShot]);
    show('both directions', $twice());
    show('fired', [$watcher->isActive(), $watcher->getWatchedEvents(), sleeps($context)]);
    attempt('second add', fn() => watch($context, $stream));
    $watcher->modifyData('data');
    show('modifyData', $twice());
    $watcher->modifyEvents([Event::Read, Event::Write, Event::OneShot]);
    show('same events', $twice());
    $watcher->modify([Event::Read]);
    show('switched off', $twice());
    $watcher->modifyEvents([Event::Read, Event::OneShot]);
    show('switched on', $twice());
    fclose($peer);
    show('silent at a hang-up', sleeps($context));
    $watcher->remove();
    watch($context, $stream);
    show('removed and added', ready_now($context));
});
?>
--EXPECT--
both directions: [[stream=Read+Write], []]
fired: [true, [Read, Write, OneShot], true]
second add: Io\Poll\HandleAlreadyWatchedException: Handle already added
modifyData: [[], []]
same events: [[data=Read+Write], []]
switched off: [[data=Read], [data=Read]]
switched on: [[data=Read], []]
silent at a hang-up: true
removed and added: [stream=Read+HangUp]
