--TEST--
getTimeout() is never longer than the time until there is work
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\Context;
use Time\Duration;

on_each_backend(function (Context $context) {
    show('empty', $context->getTimeout());
    $timer = watch_timer($context, 3_600_000);
    show('an hour at most', $context->getTimeout() <= Duration::fromHours(1) && $context->getTimeout() > ms(0));
    watch_timer($context, 0);
    show('due', $context->getTimeout());
    ready_now($context);

    [$stream, $peer] = socket_pair();
    watch($context, $stream);
    fwrite($peer, 'ab');
    fread($stream, 1);
    show('buffered', $context->getTimeout());
    record_removals($context);
    fclose($stream);
    show('a removal', $context->getTimeout());
    $timer->remove();
    ready_now($context);
    show('nothing left', $context->getTimeout());
});
?>
--EXPECT--
empty: null
an hour at most: true
due: 0.000000000
buffered: 0.000000000
a removal: 0.000000000
nothing left: null
