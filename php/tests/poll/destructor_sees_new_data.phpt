--TEST--
Data is replaced before the old value's destructor runs
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    [$stream, $peer] = socket_pair();
    $watcher = watch($context, $stream);
    $spy = fn() => new OnDestruct(fn() => show('the destructor sees the new data', $watcher->getData() === 'new'));
    $watcher->modifyData($spy());
    $watcher->modifyData('new');
    $watcher->modifyData($spy());
    $watcher->modify([Event::Write], 'new');
});
?>
--EXPECT--
the destructor sees the new data: true
the destructor sees the new data: true
