--TEST--
A wait that is stopped and continued goes on, as PHP has no handler to run
--EXTENSIONS--
pcntl
posix
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_linux();
?>
--FILE--
<?php
require __DIR__ . '/../support/system.inc';

use Io\Poll\Context;

on_each_backend(function (Context $context) {
    [$stream, $peer] = socket_pair();
    watch($context, $stream);
    $child = fork(fn() => count($context->wait()));
    await_state($child, 'S');
    posix_kill($child, SIGSTOP);
    await_state($child, 'T');
    posix_kill($child, SIGCONT);
    wait_until(fn() => in_array(process_state($child), ['S', 'Z']));
    fwrite($peer, 'x');
    pcntl_waitpid($child, $status);
    show('watchers returned', status_text($status));
});
?>
--EXPECT--
watchers returned: exit 1
