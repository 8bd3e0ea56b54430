--TEST--
modify(), modifyEvents() and modifyData() each change their own part
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    [$stream, $peer] = socket_pair();
    $watcher = watch($context, $stream, [Event::Read], 'first');
    show('added', ready_now($context));
    $watcher->modify([Event::Write]);
    show('modify without data', ready_now($context));
    $watcher->modify([Event::Write], 'second');
    show('modify with data', ready_now($context));
    $watcher->modify([Event::Write], null);
    show('modify with null', ready_now($context));
    $watcher->modifyData([1, 2]);
    show('modifyData', ready_now($context));
    $watcher->modifyEvents([Event::Read]);
    show('modifyEvents', [ready_now($context), $watcher->getData()]);

    attempt('modify, no events', fn() => $watcher->modify([], 'lost'));
    attempt('modifyEvents, bad event', fn() => $watcher->modifyEvents([Event::Write, 2]));
    show('unchanged', [$watcher->getWatchedEvents(), $watcher->getData()]);
});
?>
--EXPECT--
added: []
modify without data: [first=Write]
modify with data: [second=Write]
modify with null: [null=Write]
modifyData: [[1, 2]=Write]
modifyEvents: [[], [1, 2]]
modify, no events: TypeError: Io\Poll\Watcher::modify(): Argument #1 ($events) must be array of Event enums
modifyEvents, bad event: TypeError: Io\Poll\Watcher::modifyEvents(): Argument #1 ($events) must be array of Event enums
unchanged: [[Read], [1, 2]]
