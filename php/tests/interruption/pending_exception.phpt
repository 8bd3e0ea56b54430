--TEST--
A signal that arrives while an exception unwinds is delivered, and ends only a wait that delivers it
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, FailedPollWaitException};

function throw_with_signal(): never
{
    // Unwinding closes $pipe and waits for the shell, so SIGTERM arrives after the last opcode.
    $pipe = popen('read line; kill -TERM ' . getmypid(), 'w');
    throw new DomainException('unwinding');
}

pcntl_async_signals(true);
on_each_backend(function (Context $context) {
    pcntl_signal(SIGTERM, function () use (&$handledCount) {
        $handledCount++;
    });
    foreach (['first dispatch after pcntl_signal()', 'later dispatch'] as $label) {
        $handledCount = 0;
        attempt($label, throw_with_signal(...));
        $countBeforeWait = $handledCount;
        try {
            $isInterrupted = $context->wait(ms(1)) !== [];
        } catch (FailedPollWaitException) {
            $isInterrupted = true;
        }
        show('handler calls', $handledCount);
        show('interrupted only by a delivery', $isInterrupted === ($handledCount > $countBeforeWait));
        show('sleeps afterwards', sleeps($context));
    }
});
?>
--EXPECT--
first dispatch after pcntl_signal(): DomainException: unwinding
handler calls: 1
interrupted only by a delivery: true
sleeps afterwards: true
later dispatch: DomainException: unwinding
handler calls: 1
interrupted only by a delivery: true
sleeps afterwards: true
