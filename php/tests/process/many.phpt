--TEST--
Many children, with SIGCHLD watched as well, each give their own status and leave nothing open
--EXTENSIONS--
pcntl
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_linux();
?>
--FILE--
<?php
require __DIR__ . '/../support/system.inc';

use Io\Poll\{Context, ProcessHandle, SignalHandle};

$before = descriptors();
on_each_backend(function (Context $context) {
    watch_handle($context, new SignalHandle([SIGCHLD]), null);
    $processes = [];
    foreach (range(1, 40) as $code) {
        $processes[$code] = proc_open("exit $code", [], $pipes);
        watch_handle($context, ProcessHandle::fromProcess($processes[$code]), $code);
    }
    for ($right = 0; $processes;) {
        foreach ($context->wait(maxEvents: 3) as $watcher) {
            if ($code = $watcher->getData()) {
                $right += $watcher->getHandle()->getStatus() === $code << 8 && proc_close($processes[$code]) === $code;
                $watcher->remove();
                unset($processes[$code]);
            }
        }
    }
    show('right', [$right, pcntl_wait($status, WNOHANG)]);
});
show('left open', array_diff_assoc(descriptors(), $before));
?>
--EXPECT--
right: [40, -1]
left open: []
