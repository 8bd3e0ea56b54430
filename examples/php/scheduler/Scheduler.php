<?php

declare(strict_types=1);

namespace Example;

use Closure;
use Io\Poll\{Context, Event, FailedPollWaitException, Handle, NotifyHandle};
use Io\Poll\{ProcessHandle, SignalHandle, TimerHandle, Watcher};
use LogicException;
use StreamPollWeakHandle;
use Time\Duration;
use ValueError;

require_once __DIR__ . '/StreamWaiters.php';
require_once __DIR__ . '/Task.php';

/**
 * Runs tasks, each on a fiber, that wait for streams, time, signals and children.
 *
 * Each watcher's data is a closure that only wakes tasks. They run after the whole result of the
 * wait has been seen, so no task can spoil an entry that is still to come.
 */
final class Scheduler
{
    private readonly NotifyHandle $wakeUp;
    /** @var array<int, Task> */
    private array $runnable = [];
    /** @var array<int, StreamWaiters> by resource id */
    private array $streams = [];
    private ?Task $current = null;
    private int $unfinished = 0;

    public function __construct(private readonly Context $context = new Context())
    {
        $this->wakeUp = new NotifyHandle();
        $context->add($this->wakeUp, [Event::Notify], static fn(): null => null);
        $context->onWatcherRemoved(static fn(Watcher $watcher): mixed => $watcher->getData()($watcher));
    }

    public function spawn(Closure $body): Task
    {
        $task = new Task($body, $this->schedule(...));
        $this->unfinished++;
        $task->wake();
        return $task;
    }

    /** Returns when every task has ended. A task's exception leaves it, and it can be called again. */
    public function run(): void
    {
        while ($this->unfinished > 0) {
            foreach ($this->poll() as $watcher) {
                $watcher->getData()($watcher);
            }
            foreach ($this->runnable as $id => $task) {
                unset($this->runnable[$id]);
                $this->resume($task);
            }
            if ($this->runnable === []) {
                $this->wakeUp->clear();
            }
        }
    }

    /** @param resource $stream */
    public function readable(mixed $stream): void
    {
        $this->awaitStream($stream, Event::Read);
    }

    /** @param resource $stream */
    public function writable(mixed $stream): void
    {
        $this->awaitStream($stream, Event::Write);
    }

    public function sleep(Duration $duration): void
    {
        $this->await(new TimerHandle($duration), Event::Timer);
    }

    /** @return list<int> the signals that have arrived, at least one */
    public function signals(SignalHandle $handle): array
    {
        while (($signals = $handle->getDelivered()) === []) {
            $this->await($handle, Event::Signal);
        }
        return $signals;
    }

    /** @param resource $process from proc_open(), which this closes to get the exit code */
    public function exitCode(mixed $process): int
    {
        try {
            $this->await(ProcessHandle::fromProcess($process), Event::Process);
        } catch (ValueError) {
            // Reaped already, for instance by a call that timed out just as the child exited.
        }
        return proc_close($process);
    }

    /**
     * Returns what $body returns, or cancels it after $limit and throws TimedOut. Since $body sees
     * Cancelled, it cannot mistake our limit for one of its own.
     */
    public function timeout(Duration $limit, Closure $body): mixed
    {
        $task = $this->task();
        $expiry = null;
        $expire = static function () use ($task, &$expiry): void {
            $task->interrupt($expiry = new Cancelled());
        };
        $timer = $this->context->add(new TimerHandle($limit), [Event::Timer], $expire);
        try {
            return $body();
        } catch (Cancelled $reason) {
            throw $reason === $expiry ? new TimedOut() : $reason;
        } finally {
            $timer->remove();
            $task->withdraw($expiry);
        }
    }

    private function await(Handle $handle, Event $event): void
    {
        $task = $this->task();
        $watcher = $this->context->add($handle, [$event], static fn(): null => $task->wake());
        try {
            $task->suspend();
        } finally {
            $watcher->remove();
        }
    }

    /** @param resource $stream */
    private function awaitStream(mixed $stream, Event $event): void
    {
        $task = $this->task();
        $id = get_resource_id($stream);
        $waiters = $this->streams[$id] ??= new StreamWaiters($this->context, StreamPollWeakHandle::create($stream));
        try {
            $waiters->await($task, $event);
        } finally {
            if ($waiters->isEmpty()) {
                unset($this->streams[$id]);
            }
        }
        if (!is_resource($stream)) {
            throw new StreamClosed('The stream was closed');
        }
    }

    /** The notification keeps the next wait, or the one that is under way, from sleeping. */
    private function schedule(Task $task): void
    {
        $this->runnable[spl_object_id($task)] = $task;
        $this->wakeUp->notify();
    }

    /** @return list<Watcher> */
    private function poll(): array
    {
        try {
            return $this->context->wait();
        } catch (FailedPollWaitException $error) {
            return $error->getCode() === $error::ERROR_INTERRUPTED ? [] : throw $error;
        }
    }

    private function resume(Task $task): void
    {
        if ($task->hasEnded()) {
            return;
        }
        $this->current = $task;
        try {
            $task->resume();
        } finally {
            $this->current = null;
            $this->unfinished -= (int) $task->hasEnded();
        }
    }

    private function task(): Task
    {
        return $this->current ?? throw new LogicException('Only a task can wait');
    }
}
