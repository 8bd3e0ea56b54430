--TEST--
A weak handle reports as a strong one does, and stays valid at the end of its stream
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    [$stream, $peer] = socket_pair();
    $watcher = watch_weakly($context, $stream);
    show('idle', ready_now($context));
    fwrite($peer, 'x');
    $watcher->modifyEvents([Event::Read, Event::Write]);
    show('written', ready_now($context));
    attempt('again', fn() => watch_weakly($context, $stream));
    attempt('a strong handle too', fn() => watch($context, $stream));
    $watcher->remove();
    $watcher = watch_weakly($context, $stream, 'second');
    show('added anew', ready_now($context));
    fclose($peer);
    show('at its end', [hung_up($stream), $watcher->getHandle()->isValid(), $watcher->isActive()]);
});
?>
--EXPECT--
idle: []
written: [stream=Read+Write]
again: Io\Poll\HandleAlreadyWatchedException: Handle already added
a strong handle too: Io\Poll\HandleAlreadyWatchedException: Handle already added
added anew: [second=Read]
at its end: [true, true, true]
