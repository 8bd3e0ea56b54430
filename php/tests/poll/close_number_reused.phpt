--TEST--
A stream that takes a closed one's number never reaches the old watcher
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    [$stream, $peer] = readable_pair();
    $old = watch($context, $stream, [Event::Read], 'old');
    fclose($stream);
    fclose($peer);

    [$stream, $peer] = readable_pair();
    show('not added', ready_now($context));
    watch($context, $stream, [Event::Read], 'new');
    $old->remove();
    show('added', ready_now($context));
});
?>
--EXPECT--
not added: []
added: [new=Read]
