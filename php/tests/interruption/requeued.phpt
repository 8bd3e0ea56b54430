--TEST--
Signals that pcntl requeues after each of several throwing handlers end the next wait
--EXTENSIONS--
pcntl
posix
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_pcntl_requeues();
?>
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, FailedPollWaitException};

pcntl_signal(SIGUSR1, fn() => throw new DomainException());

function dispatch_one_signal(): bool
{
    try {
        pcntl_signal_dispatch();
        return false;
    } catch (DomainException) {
        return true;
    }
}

on_each_backend(function (Context $context) {
    raise(SIGUSR1, SIGUSR1, SIGUSR1, SIGUSR1);
    [$missedCount, $dispatchedCount] = [0, 0];
    do {
        try {
            $hasSlept = $context->wait(ms(1)) === [];
        } catch (FailedPollWaitException) {
            $hasSlept = false;
        }
        $wasQueued = dispatch_one_signal();
        $missedCount += $hasSlept && $wasQueued;
        $dispatchedCount += $wasQueued;
    } while ($wasQueued);
    show('dispatched signals', $dispatchedCount);
    show('waits that slept with a queued signal', $missedCount);
});
?>
--EXPECT--
dispatched signals: 4
waits that slept with a queued signal: 0
