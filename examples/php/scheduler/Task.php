<?php

declare(strict_types=1);

namespace Example;

use Closure;
use Exception;
use Fiber;

final class Cancelled extends Exception {}

final class TimedOut extends Exception {}

/** A fiber that can be woken and interrupted. Of its methods, only cancel() is for your own code. */
final class Task
{
    private readonly Fiber $fiber;
    /** @var array<Cancelled> queued, because a cancellation and several timeouts can coincide */
    private array $interruptions = [];

    /** @param Closure(Task): void $schedule */
    public function __construct(Closure $body, private readonly Closure $schedule)
    {
        $this->fiber = new Fiber(function () use ($body): void {
            try {
                $this->throwIfInterrupted();
                $body();
            } catch (Cancelled) {
            }
        });
    }

    /** Makes the wait that the task is in, or else its next one, throw Cancelled. */
    public function cancel(): void
    {
        $this->interrupt(new Cancelled());
    }

    public function interrupt(Cancelled $reason): void
    {
        $this->interruptions[] = $reason;
        if (!$this->fiber->isRunning()) {
            $this->wake();
        }
    }

    public function withdraw(?Cancelled $reason): void
    {
        $this->interruptions = array_filter($this->interruptions, static fn(Cancelled $other): bool => $other !== $reason);
    }

    public function wake(): void
    {
        ($this->schedule)($this);
    }

    public function suspend(): void
    {
        $this->throwIfInterrupted();
        Fiber::suspend();
        $this->throwIfInterrupted();
    }

    public function resume(): void
    {
        $this->fiber->isStarted() ? $this->fiber->resume() : $this->fiber->start();
    }

    public function hasEnded(): bool
    {
        return $this->fiber->isTerminated();
    }

    private function throwIfInterrupted(): void
    {
        if ($this->interruptions !== []) {
            throw array_shift($this->interruptions);
        }
    }
}
