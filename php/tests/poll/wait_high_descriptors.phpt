--TEST--
Descriptors beyond select()'s reach work
--EXTENSIONS--
posix
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\Context;

$hard = (int) posix_getrlimit()['hard openfiles'];
posix_setrlimit(POSIX_RLIMIT_NOFILE, 2048, $hard ?: POSIX_RLIMIT_INFINITY);
for ($hoard = []; count($hoard) < 1100; $hoard[] = fopen('/dev/null', 'r'));

on_each_backend(function (Context $context) {
    [$stream, $peer] = readable_pair();
    watch($context, $stream);
    show('ready', ready_now($context));
});
?>
--EXPECT--
ready: [stream=Read]
