--TEST--
A script may fork inside wait(), from the removal callback
--EXTENSIONS--
pcntl
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    [$stream, $peer] = readable_pair();
    watch($context, $stream, [Event::Read, Event::OneShot]);
    $context->onWatcherRemoved(function () use (&$pid) {
        $pid = pcntl_fork();
    });
    lose($context, 'a');
    $ready = ready_soon($context);
    if ($pid === 0) {
        ob_end_clean();
        exit(count($ready));
    }
    pcntl_waitpid($pid, $status);
    show('both report', [$ready, status_text($status)]);
});
?>
--EXPECT--
both report: [[stream=Read], exit 1]
