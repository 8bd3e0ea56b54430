--TEST--
A wait returns although a signal arrives during each asynchronous handler, and no signal is lost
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

use Io\Poll\{Context, FailedPollWaitException};

const SIGNAL_COUNT = 50;

pcntl_async_signals(true);
on_each_backend(function (Context $context) {
    [$handledCount, $countInWait, $maxCountInWait] = [0, 0, 0];
    pcntl_signal(SIGUSR1, function () use (&$handledCount, &$countInWait) {
        $countInWait += in_array('wait', array_column(debug_backtrace(), 'function'));
        if (++$handledCount < SIGNAL_COUNT) {
            raise(SIGUSR1);
        }
    });
    $sender = once_asleep(fn($parent) => posix_kill($parent, SIGUSR1));
    wait_until(function () use ($context, &$handledCount, &$countInWait, &$maxCountInWait) {
        $countInWait = 0;
        try {
            $context->wait(ms(500)); // times out if the last handler runs just before it
        } catch (FailedPollWaitException) {
        }
        $maxCountInWait = max($maxCountInWait, $countInWait);
        return $handledCount === SIGNAL_COUNT;
    });
    pcntl_waitpid($sender, $status);
    show('at most 10 handlers in one wait', $maxCountInWait <= 10);
    show('sleeps afterwards', sleeps($context));
});
?>
--EXPECT--
at most 10 handlers in one wait: true
sleeps afterwards: true
