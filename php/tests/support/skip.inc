<?php
// For --SKIPIF-- sections.

function skip_unless(bool $condition, string $reason): void
{
    if (!$condition) {
        exit("skip $reason");
    }
}

function skip_without_epoll(): void
{
    skip_unless(Io\Poll\Backend::Epoll->isAvailable(), 'needs epoll');
}

function skip_unless_64_bit(): void
{
    skip_unless(PHP_INT_SIZE === 8, 'needs 64-bit integers');
}

function skip_unless_linux(): void
{
    skip_unless(PHP_OS_FAMILY === 'Linux', 'needs /proc');
}

// Older versions of pcntl discard the signals that follow a handler that throws.
function skip_unless_pcntl_requeues(): void
{
    $isRequeued = false;
    pcntl_signal(SIGUSR1, fn() => throw new DomainException());
    pcntl_signal(SIGUSR2, function () use (&$isRequeued): void {
        $isRequeued = true;
    });
    posix_kill(getmypid(), SIGUSR1);
    posix_kill(getmypid(), SIGUSR2);
    try {
        pcntl_signal_dispatch();
    } catch (DomainException) {
        pcntl_signal_dispatch();
    }
    skip_unless($isRequeued, 'needs a pcntl that requeues signals');
}
