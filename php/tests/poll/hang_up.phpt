--TEST--
Error and HangUp are reported unasked
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless(PHP_OS_FAMILY === 'Linux', 'describes Linux');
?>
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    foreach ([Event::Read, Event::Write] as $event) {
        foreach (['unix' => socket_pair(), 'unix, our data unread' => array_reverse(readable_pair()), 'tcp' => tcp_pair()] as $label => [$stream, $peer]) {
            watch($context, $stream, [$event], $label);
            fclose($peer);
            show($event->name, ready_soon($context));
            fclose($stream);
        }
    }
});
?>
--EXPECT--
Read: [unix=Read+HangUp]
Read: [unix, our data unread=Read+Error+HangUp]
Read: [tcp=Read]
Write: [unix=Write+HangUp]
Write: [unix, our data unread=Write+Error+HangUp]
Write: [tcp=Write]
