--TEST--
A closed stream that lives on in a child never reaches the stream that takes its number
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\Context;

on_each_backend(function (Context $context) {
    foreach (['watched' => false, 'removed just before' => true] as $name => $remove) {
        [$old, $oldPeer] = socket_pair();
        $holder = proc_open(['cat'], [['pipe', 'r'], 3 => $old], $pipes);
        $watcher = watch_weakly($context, $old, 'old');
        ready_now($context);
        if ($remove) {
            $watcher->remove();
        }
        unset($old);

        [$new, $newPeer] = socket_pair();
        watch_weakly($context, $new, 'new');
        fwrite($oldPeer, 'x');
        show($name, sleeps($context));
        fwrite($newPeer, 'x');
        show('its own event', ready_now($context));
        unset($new, $newPeer, $oldPeer);
        proc_close($holder);
    }
});
?>
--EXPECT--
watched: true
its own event: [new=Read]
removed just before: true
its own event: [new=Read]
