<?php
// Random operations on the real objects, checked against a plain model of them. Each operation
// changes the model first, because the real call may run destructors and callbacks, and these
// make further operations.
require_once __DIR__ . '/additions.inc';

use Io\Poll\{Backend, Context, Event, Handle, HandleAlreadyWatchedException, InactiveWatcherException, NotifyHandle, TimerHandle, Watcher};

final class ModelContext
{
    public bool $listens = false;
    public array $notices = [];

    public function __construct(public ?Context $real) {}
}

// A stream, a Socket, a timer that is due at once, or a notification.
final class ModelSource
{
    public int $pending = 0;
    public mixed $resource;
    public mixed $peer;

    public function __construct(public string $kind, public bool $weak)
    {
        [$this->resource, $this->peer] = match ($kind) {
            'stream' => socket_pair(),
            'socket' => socket_objects(),
            'timer' => [new TimerHandle(ms(0)), null],
            'notify' => [new NotifyHandle(), null],
        };
    }

    public function handle(): Handle
    {
        return match ($this->kind) {
            'stream' => $this->weak ? StreamPollWeakHandle::create($this->resource) : new StreamPollHandle($this->resource),
            'socket' => $this->weak ? SocketPollWeakHandle::create($this->resource) : new SocketPollHandle($this->resource),
            default => $this->resource,
        };
    }

    public function randomEvents(): array
    {
        $events = $this->peer ? pick([[Event::Read], [Event::Read], [Event::Write], [Event::Read, Event::Write]]) : [own_event($this->resource)];
        return mt_rand(0, 2) ? $events : [...$events, Event::OneShot];
    }

    public function isReadyFor(Event $event): bool
    {
        return match ($event) {
            Event::Read, Event::Notify => $this->pending > 0,
            Event::Write, Event::Timer => true,
            Event::OneShot => false,
        };
    }
}

final class ModelWatcher
{
    // One of: active, removed, retired, orphaned.
    public string $state = 'active';
    public bool $armed = true;
    public ?Watcher $held = null;
    public WeakReference $real;
    public WeakReference $data;

    public function __construct(public int $id, public ModelContext $context, public ModelSource $source, public array $events) {}

    public function readyEvents(): array
    {
        return $this->state === 'active' && $this->armed ? array_values(array_filter($this->events, $this->source->isReadyFor(...))) : [];
    }

    public function isReachable(): bool
    {
        return $this->held || $this->state === 'active' || in_array($this, $this->context->notices, true);
    }
}

final class WatcherData
{
    public function __construct(public int $id, private ?Model $reenter, public ?Context $cycle) {}

    public function __destruct()
    {
        $this->reenter?->operate();
    }
}

function pick(array $choices): mixed
{
    return $choices ? $choices[array_rand($choices)] : null;
}

final class Model
{
    private const WEIGHTS = [
        'openContext' => 2, 'dropContext' => 1, 'listen' => 2, 'open' => 8, 'close' => 4, 'feed' => 6, 'drain' => 6,
        'add' => 16, 'modify' => 5, 'replaceData' => 3, 'remove' => 4, 'release' => 2, 'wait' => 12, 'collect' => 1,
    ];

    public array $counts = [];
    private array $operations = [];
    private array $contexts = [];
    private array $sources = [];
    private array $watchers = [];
    private array $log = [];
    private int $depth = 0;
    private int $lastId = 0;

    public function __construct(private int $seed)
    {
        foreach (self::WEIGHTS as $name => $weight) {
            array_push($this->operations, ...array_fill(0, $weight, $name));
        }
    }

    public function run(int $steps): void
    {
        mt_srand($this->seed);
        while ($steps-- > 0) {
            $this->operate();
            $this->checkLifetimes();
        }
        $this->operations = ['dropContext', 'release'];
        while ($this->watchers) {
            $this->operate();
            $this->checkLifetimes();
        }
    }

    public function operate(): void
    {
        if ($this->depth > 4) {
            return;
        }
        $name = pick($this->operations);
        $this->log = [...array_slice($this->log, -30), str_repeat('  ', $this->depth) . $name];
        $this->count($this->depth++ ? 'nested' : 'outermost');
        $this->$name();
        $this->depth--;
        foreach ($this->watchers as $watcher) {
            if ($watcher->state !== 'orphaned' && $watcher->isReachable()) {
                $this->check("watcher $watcher->id is active", $watcher->real->get()?->isActive(), $watcher->state === 'active');
            }
        }
    }

    private function count(string $what): void
    {
        $this->counts[$what] = ($this->counts[$what] ?? 0) + 1;
    }

    private function check(string $what, mixed $actual, mixed $expected): void
    {
        if ($actual !== $expected) {
            $this->depth = PHP_INT_MAX;
            exit("Seed $this->seed, $what: " . describe($actual) . ', not ' . describe($expected) . ", after\n" . implode("\n", $this->log));
        }
    }

    private function checkThrows(?string $class, callable $action): void
    {
        try {
            $action();
        } catch (Exception $error) {
            $thrown = $error::class;
        }
        $this->check('thrown', $thrown ?? null, $class);
    }

    // Whatever the model cannot reach must be freed, and nothing else.
    private function checkLifetimes(): void
    {
        do {
            $before = $this->counts;
        } while (gc_collect_cycles() || $this->counts !== $before);
        foreach ($this->watchers as $id => $watcher) {
            $reachable = $watcher->isReachable();
            $this->check("watcher $id and its data live", [(bool) $watcher->real->get(), (bool) $watcher->data->get()], [$reachable, $reachable]);
            $this->check("watcher $id is active", (bool) $watcher->real->get()?->isActive(), $watcher->state === 'active');
            if (!$reachable) {
                unset($this->watchers[$id]);
            }
        }
    }

    private function activeWatchers(ModelContext|ModelSource $owner): array
    {
        return array_filter($this->watchers, fn($watcher) => $watcher->state === 'active' && in_array($owner, [$watcher->context, $watcher->source], true));
    }

    // A dropped context may linger until it is collected, so its watchers are left alone.
    private function pickWatcher(): ?ModelWatcher
    {
        return pick(array_filter($this->watchers, fn($watcher) => $watcher->state !== 'orphaned' && $watcher->isReachable()));
    }

    // A cycle through a watcher that the script holds would keep a dropped context alive.
    private function newData(ModelWatcher $watcher, bool $held): WatcherData
    {
        $data = new WatcherData($watcher->id, mt_rand(0, 1) ? $this : null, $held || mt_rand(0, 2) ? null : $watcher->context->real);
        $watcher->data = WeakReference::create($data);
        return $data;
    }

    private function openContext(): void
    {
        if (count($this->contexts) < 3) {
            $this->contexts[] = new ModelContext(new Context(pick(Backend::getAvailableBackends())));
        }
    }

    private function dropContext(): void
    {
        if ($context = array_shift($this->contexts)) {
            array_map(fn($watcher) => $watcher->state = 'orphaned', $this->activeWatchers($context));
            $context->notices = [];
            $context->listens = false;
            $context->real = null;
        }
    }

    private function listen(): void
    {
        $context = pick($this->contexts);
        if (!$context || $context->notices) {
            return;
        }
        $context->listens = (bool) mt_rand(0, 3);
        $context->real->onWatcherRemoved(!$context->listens ? null : function (Watcher $watcher) use ($context) {
            if ($context->real) {
                $this->count('notices');
                $this->check('notice', $watcher->getData()->id, array_shift($context->notices)?->id);
                mt_rand(0, 1) && $this->operate();
            }
        });
    }

    private function open(): void
    {
        if (count($this->sources) < 8) {
            $this->sources[] = new ModelSource(pick(['stream', 'stream', 'socket', 'timer', 'notify']), (bool) mt_rand(0, 1));
        }
    }

    private function close(): void
    {
        if (!$this->sources) {
            return;
        }
        [$source] = array_splice($this->sources, array_rand($this->sources), 1);
        if (!$source->peer) {
            return;
        }
        foreach ($this->activeWatchers($source) as $watcher) {
            $watcher->state = 'retired';
            if ($watcher->context->listens) {
                $watcher->context->notices[] = $watcher;
            }
        }
        match (true) {
            $source->weak && mt_rand(0, 1) => $source->resource = null,
            $source->kind === 'stream' => fclose($source->resource),
            default => socket_close($source->resource),
        };
    }

    private function feed(): void
    {
        if ($source = pick($this->sources)) {
            $source->pending += 2;
            match ($source->kind) {
                'stream' => fwrite($source->peer, 'ab'),
                'socket' => socket_write($source->peer, 'ab'),
                'notify' => $source->resource->notify(),
                'timer' => null,
            };
        }
    }

    // One byte, which leaves the rest of a stream's in PHP's buffer.
    private function drain(): void
    {
        if ($source = pick(array_filter($this->sources, fn($source) => $source->pending))) {
            $source->pending = $source->peer ? $source->pending - 1 : 0;
            match ($source->kind) {
                'stream' => fread($source->resource, 1),
                'socket' => socket_read($source->resource, 1),
                'notify' => $source->resource->clear(),
                'timer' => null,
            };
        }
    }

    private function add(): void
    {
        [$context, $source] = [pick($this->contexts), pick($this->sources)];
        if (!$context || !$source) {
            return;
        }
        if ($source->kind !== 'timer' && array_intersect_key($this->activeWatchers($context), $this->activeWatchers($source))) {
            $this->checkThrows(HandleAlreadyWatchedException::class, fn() => $context->real->add($source->handle(), $source->randomEvents()));
            return;
        }
        $watcher = new ModelWatcher(++$this->lastId, $context, $source, $source->randomEvents());
        $held = (bool) mt_rand(0, 1);
        $real = $context->real->add($source->handle(), $watcher->events, $this->newData($watcher, $held));
        [$watcher->real, $watcher->held] = [WeakReference::create($real), $held ? $real : null];
        $this->watchers[$watcher->id] = $watcher;
    }

    private function modify(): void
    {
        if ($watcher = $this->pickWatcher()) {
            $events = $watcher->state === 'active' ? $watcher->source->randomEvents() : $watcher->events;
            [$watcher->events, $watcher->armed] = [$events, true];
            $this->checkThrows($watcher->state === 'active' ? null : InactiveWatcherException::class, fn() => $watcher->real->get()->modifyEvents($events));
        }
    }

    private function replaceData(): void
    {
        $watcher = $this->pickWatcher();
        if ($watcher?->state === 'active') {
            $watcher->real->get()->modifyData($this->newData($watcher, (bool) $watcher->held));
        }
    }

    private function remove(): void
    {
        if ($watcher = $this->pickWatcher()) {
            $expected = $watcher->state === 'removed' ? InactiveWatcherException::class : null;
            $watcher->state = $watcher->state === 'active' ? 'removed' : $watcher->state;
            $this->checkThrows($expected, fn() => $watcher->real->get()->remove());
        }
    }

    private function release(): void
    {
        if ($watcher = pick(array_filter($this->watchers, fn($watcher) => $watcher->held))) {
            $watcher->held = null;
        }
    }

    private function wait(): void
    {
        if (!$context = pick($this->contexts)) {
            return;
        }
        $limit = pick([null, null, 1, 2]);
        $result = $context->real->wait(ms(0), $limit);
        if (!$context->real) {
            return;
        }
        $this->check('notices left', count($context->notices), 0);
        $ready = array_filter(array_map(fn($watcher) => $watcher->readyEvents(), $this->activeWatchers($context)));
        // Under a limit, a stream's buffer and the kernel compete for room: a result may come out
        // short, or have only one of a watcher's two events.
        $this->check('number reported', count($result), $limit && $ready ? max(1, min(count($result), $limit)) : count($ready));
        foreach ($result as $real) {
            $this->count('reports');
            $id = $real->getData()->id;
            [$events, $expected] = [$real->getTriggeredEvents(), $ready[$id] ?? []];
            $half = $limit && count($events) === 1 && in_array($events[0], $expected, true);
            $this->check("events of watcher $id", $events, $half ? $events : $expected);
            unset($ready[$id]);
            $this->watchers[$id]->armed = !array_filter($this->watchers[$id]->events, fn($event) => $event === Event::OneShot || $event === Event::Timer);
        }
    }

    private function collect(): void
    {
        gc_collect_cycles();
    }
}
