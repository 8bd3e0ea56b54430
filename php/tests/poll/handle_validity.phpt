--TEST--
isValid() follows feof(), and add() does not ask it
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    [$stream, $peer] = readable_pair();
    $handle = new StreamPollHandle($stream);
    show('open', $handle->isValid());
    fclose($peer);
    show('peer gone, a byte left', $handle->isValid());
    fread($stream, 1);
    show('nothing left', $handle->isValid());
    show('added all the same', $context->add($handle, [Event::Read])->isActive());
});
?>
--EXPECT--
open: true
peer gone, a byte left: true
nothing left: false
added all the same: true
