--TEST--
The pipes of a child process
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
    $child = proc_open(['cat'], [['pipe', 'r'], ['pipe', 'w']], $pipes);
    watch($context, $pipes[0], [Event::Write, Event::OneShot], 'in');
    $output = watch($context, $pipes[1], [Event::Read], 'out');
    show('started', ready_soon($context));
    fwrite($pipes[0], 'x');
    show('echoed', ready_soon($context));
    fread($pipes[1], 1);
    fclose($pipes[0]);
    show('writer gone', ready_soon($context));
    proc_close($child);
    show('after proc_close', [$output->isActive(), ready_now($context)]);
});
?>
--EXPECT--
started: [in=Write]
echoed: [out=Read]
writer gone: [out=HangUp]
after proc_close: [false, []]
