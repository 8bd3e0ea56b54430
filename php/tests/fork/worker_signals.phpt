--TEST--
Signals go to the worker that they are sent to, also straight after the fork and after a launch
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, SignalHandle};

on_each_backend(function (Context $context) {
    watch_handle($context, $signals = new SignalHandle([SIGTERM]));
    $workers = [];
    foreach (range(1, 4) as $number) {
        $workers[] = $pid = fork(function () use ($context, $signals, $number) {
            if ($number % 2) {
                exec('true');
            }
            return ready_soon($context) && $signals->getDelivered() === [SIGTERM] ? 0 : 1;
        });
        posix_kill($pid, SIGTERM);
    }
    show('workers', array_map(fn($pid) => pcntl_waitpid($pid, $status) > 0 ? status_text($status) : 'lost', $workers));
    show('parent', ready_now($context));
}, 'supportsSignalHandles');
?>
--EXPECT--
workers: [exit 0, exit 0, exit 0, exit 0]
parent: []
