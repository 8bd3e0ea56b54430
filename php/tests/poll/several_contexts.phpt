--TEST--
One stream can be in several contexts, which do not affect each other
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    [$stream, $peer] = readable_pair();
    $handle = new StreamPollHandle($stream);
    $other = new Context();
    $watcher = $context->add($handle, [Event::Read, Event::OneShot], 'here');
    $other->add($handle, [Event::Read, Event::Write], 'there');
    show('both', [ready_now($context), ready_now($other)]);
    $watcher->remove();
    show('one removed', [ready_now($context), ready_now($other)]);
    $context->add($handle, [Event::Read], 'here');
    unset($other);
    show('the other destroyed', ready_now($context));
});
?>
--EXPECT--
both: [[here=Read], [there=Read+Write]]
one removed: [[], [there=Read+Write]]
the other destroyed: [here=Read]
