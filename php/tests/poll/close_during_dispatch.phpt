--TEST--
A watcher that is closed while its result is being handled reads as inactive
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\Context;

on_each_backend(function (Context $context) {
    $pairs = [readable_pair(), readable_pair()];
    watch($context, $pairs[0][0]);
    watch($context, $pairs[1][0]);
    [, $second] = $context->wait();
    fclose($second->getHandle()->getStream());
    [$successor, $peer] = socket_pair();
    $new = watch($context, $successor);
    show('second', $second->isActive());
    show('its successor', [$new->isActive(), $new->getTriggeredEvents()]);
    show('ready', ready_now($context));
});
?>
--EXPECT--
second: false
its successor: [true, []]
ready: [stream=Read]
