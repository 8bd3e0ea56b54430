--TEST--
A signal that is queued behind a throwing handler ends a wait only if pcntl keeps it
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, FailedPollWaitException};

pcntl_signal(SIGUSR1, fn() => throw new DomainException('SIGUSR1'));
pcntl_signal(SIGTERM, function () use (&$isDelivered) {
    $isDelivered = true;
});
on_each_backend(function (Context $context) use (&$isDelivered) {
    $isDelivered = false;
    raise(SIGUSR1, SIGTERM);
    attempt('dispatch', pcntl_signal_dispatch(...));
    try {
        $isInterrupted = $context->wait(ms(1)) !== [];
    } catch (FailedPollWaitException) {
        $isInterrupted = true;
    }
    pcntl_signal_dispatch();
    show('interrupted only for a delivery', $isInterrupted === $isDelivered);
});
?>
--EXPECT--
dispatch: DomainException: SIGUSR1
interrupted only for a delivery: true
