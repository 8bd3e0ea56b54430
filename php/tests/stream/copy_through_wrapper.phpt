--TEST--
stream_copy_to_stream() calls the methods of a user wrapper that is or was watched
--FILE--
<?php
require __DIR__ . '/../support/stream_kinds.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    foreach (['watched', 'removed'] as $state) {
        [$inner, $peer] = socket_pair();
        $wrapper = Rot13Wrapper::open($inner);
        $watcher = watch($context, $wrapper, [Event::Write]);
        if ($state === 'removed') {
            $watcher->remove();
        }
        fwrite($source = tmpfile(), 'secret');
        rewind($source);
        stream_copy_to_stream($source, $wrapper);
        $sent = fread($peer, 100);

        fwrite($peer, str_rot13('reply'));
        fclose($peer);
        stream_copy_to_stream($wrapper, $destination = tmpfile());
        show($state, [$sent, stream_get_contents($destination, offset: 0)]);
    }
});
?>
--EXPECT--
watched: [frperg, reply]
removed: [frperg, reply]
