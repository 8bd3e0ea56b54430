<?php

declare(strict_types=1);

namespace Example;

use Exception;
use Io\Poll\{Context, Event, Handle, Watcher};
use LogicException;

final class StreamClosed extends Exception {}

/** The reader and the writer of one stream. They share a watcher, as a context takes a stream once. */
final class StreamWaiters
{
    /** @var array<string, array{Task, Event}> by the event's name */
    private array $waiting = [];
    private ?Watcher $watcher = null;

    public function __construct(private readonly Context $context, private readonly Handle $handle) {}

    /** Also returns if the stream fails, hangs up or is closed. */
    public function await(Task $task, Event $event): void
    {
        if (isset($this->waiting[$event->name])) {
            throw new LogicException("Another task waits for $event->name on this stream");
        }
        $this->waiting[$event->name] = [$task, $event];
        try {
            $this->updateWatcher();
            $task->suspend();
        } finally {
            unset($this->waiting[$event->name]);
            $this->updateWatcher();
        }
    }

    public function isEmpty(): bool
    {
        return $this->waiting === [];
    }

    private function updateWatcher(): void
    {
        $events = array_column($this->waiting, 1);
        if ($events === []) {
            $this->watcher?->remove();
            $this->watcher = null;
        } elseif ($this->watcher === null) {
            $this->watcher = $this->context->add($this->handle, $events, $this->wake(...));
        } elseif ($this->watcher->isActive()) {
            $this->watcher->modifyEvents($events);
        }
    }

    private function wake(Watcher $watcher): void
    {
        $over = !$watcher->isActive() || $watcher->hasTriggered(Event::Error) || $watcher->hasTriggered(Event::HangUp);
        foreach ($this->waiting as [$task, $event]) {
            if ($over || $watcher->hasTriggered($event)) {
                $task->wake();
            }
        }
    }
}
