--TEST--
Buffered input that is read or consumed while a one-shot watcher is disarmed is reported correctly
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    [$stream, $peer] = socket_pair();
    $watcher = watch($context, $stream, $events = [Event::Read, Event::OneShot]);
    fwrite($peer, "one\ntwo\nthree\n");
    foreach (['from the kernel', 'two lines left', 'one line left'] as $label) {
        show($label, [ready_now($context), trim(fgets($stream)), ready_now($context)]);
        $watcher->modifyEvents($events);
    }
    show('empty', ready_now($context));
});
?>
--EXPECT--
from the kernel: [[stream=Read], one, []]
two lines left: [[stream=Read], two, []]
one line left: [[stream=Read], three, []]
empty: []
