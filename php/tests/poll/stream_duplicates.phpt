--TEST--
Two duplicates of one descriptor are watched separately
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless(PHP_OS_FAMILY === 'Linux', 'describes Linux');
?>
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event};

function duplicate($socket)
{
    $links = array_map(fn($number) => @readlink("/proc/self/fd/$number"), range(0, 1023));
    return fopen('php://fd/' . array_search('socket:[' . fstat($socket)['ino'] . ']', $links), 'r');
}

on_each_backend(function (Context $context) {
    [$stream, $peer] = readable_pair();
    [$copy, $unwatched] = [duplicate($stream), duplicate($stream)];
    watch($context, $stream, [Event::Read], 'original');
    watch($context, $copy, [Event::Read], 'copy');
    show('both', ready_now($context));
    fclose($stream);
    show('the original closed', ready_now($context));
    fclose($copy);
    show('both closed, a third open', sleeps($context));
});
?>
--EXPECT--
both: [copy=Read, original=Read]
the original closed: [copy=Read]
both closed, a third open: true
