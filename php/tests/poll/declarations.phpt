--TEST--
The classes of Io\Poll have PHP 8.6's members
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Backend, Context, Event, Handle, Watcher};

show_class(Backend::class, 3);
show_class(Event::class);
show_class(Handle::class);
show_class(Context::class, 4);
show_class(Watcher::class);
show_class(StreamPollHandle::class);
show('backends', Backend::cases());
show('events', array_slice(Event::cases(), 0, 7));
show('backed', [Backend::Auto instanceof BackedEnum, Event::Read instanceof BackedEnum]);
?>
--EXPECT--
enum Io\Poll\Backend
  public static getAvailableBackends(): array
  public isAvailable(): bool
  public supportsEdgeTriggering(): bool
enum Io\Poll\Event
interface Io\Poll\Handle
final class Io\Poll\Context
  public __construct(Io\Poll\Backend $backend = Auto)
  public add(Io\Poll\Handle $handle, array $events, mixed $data = null): Io\Poll\Watcher
  public wait(?Time\Duration $timeout = null, ?int $maxEvents = null): array
  public getBackend(): Io\Poll\Backend
final class Io\Poll\Watcher
  final private __construct()
  public getHandle(): Io\Poll\Handle
  public getWatchedEvents(): array
  public getTriggeredEvents(): array
  public getData(): mixed
  public hasTriggered(Io\Poll\Event $event): bool
  public isActive(): bool
  public modify(array $events, mixed $data = null): void
  public modifyEvents(array $events): void
  public modifyData(mixed $data): void
  public remove(): void
final class StreamPollHandle implements Io\Poll\Handle
  public __construct($stream)
  public getStream()
  public isValid(): bool
backends: [Auto, Poll, Epoll, Kqueue, EventPorts, WSAPoll]
events: [Read, Write, Error, HangUp, ReadHangUp, OneShot, EdgeTriggered]
backed: [false, false]
