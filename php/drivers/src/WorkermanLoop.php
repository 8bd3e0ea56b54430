<?php

// SPDX-License-Identifier: BSD-3-Clause

declare(strict_types=1);

namespace PhpPoll\Driver;

use PhpPoll\Internal\WorkermanLoopBase;
use Workerman\Events\EventInterface;

/** Workerman's loop, for version 5. The inherited methods are native. */
final class WorkermanLoop extends WorkermanLoopBase implements EventInterface
{
    private ?\Closure $errorHandler = null;

    /** @var array<int, callable|int> by signal number */
    private array $previousSignalHandlers = [];

    /**
     * Uses pcntl, as Workerman's default loop does: every worker watches nine signals, and
     * applications call pcntl_signal_dispatch() during long jobs and pcntl_signal() for those signals.
     */
    public function onSignal(int $signal, callable $func): void
    {
        if ($signal === SIGKILL || $signal === SIGSTOP) {
            throw new \ValueError(__METHOD__ . '(): Argument #1 ($signal) must not be SIGKILL or SIGSTOP');
        }
        // PHP 8.2 does not report the handler of a real-time signal.
        $previousHandler = $signal <= 32 ? pcntl_signal_get_handler($signal) : SIG_DFL;
        pcntl_signal($signal, function () use ($func, $signal): void {
            try {
                $func($signal);
            } catch (\Throwable $throwable) {
                $this->handleError($throwable);
            }
        });
        $this->previousSignalHandlers[$signal] ??= $previousHandler;
        $this->setKeptAlive(true);
    }

    public function offSignal(int $signal): bool
    {
        if (!isset($this->previousSignalHandlers[$signal])) {
            return false;
        }
        pcntl_signal($signal, $this->previousSignalHandlers[$signal]);
        // pcntl blocks signals while a handler runs. Before PHP 8.7, pcntl_signal() unblocks $signal.
        // Only SIG_DFL needs that: a PHP handler cannot run until the running one has returned.
        if ($this->previousSignalHandlers[$signal] === SIG_DFL && function_exists('pcntl_sigprocmask')) {
            pcntl_sigprocmask(SIG_UNBLOCK, [$signal]);
        }
        unset($this->previousSignalHandlers[$signal]);
        $this->setKeptAlive($this->previousSignalHandlers !== []);
        return true;
    }

    public function stop(): void
    {
        parent::stop();
        array_map($this->offSignal(...), array_keys($this->previousSignalHandlers));
    }

    public function setErrorHandler(callable $errorHandler): void
    {
        $this->errorHandler = $errorHandler(...);
    }

    protected function handleError(\Throwable $throwable): void
    {
        if ($this->errorHandler === null) {
            echo $throwable;
        } else {
            ($this->errorHandler)($throwable);
        }
    }
}
