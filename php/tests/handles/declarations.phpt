--TEST--
The added classes are declared as the RFC has them
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{NotifyHandle, ProcessHandle, SignalHandle, TimerHandle, WeakHandle};

foreach ([WeakHandle::class, TimerHandle::class, SignalHandle::class, ProcessHandle::class, NotifyHandle::class] as $class) {
    show_class($class);
}
array_map(show_class(...), [StreamPollWeakHandle::class, SocketPollHandle::class, SocketPollWeakHandle::class]);
?>
--EXPECT--
interface Io\Poll\WeakHandle implements Io\Poll\Handle
final class Io\Poll\TimerHandle implements Io\Poll\Handle
  public __construct(Time\Duration $timeout, bool $periodic = false)
  public getTimeout(): Time\Duration
  public isPeriodic(): bool
final class Io\Poll\SignalHandle implements Io\Poll\Handle
  public __construct(array $signals)
  public getSignals(): array
  public getDelivered(): array
  public close(): void
final class Io\Poll\ProcessHandle implements Io\Poll\Handle
  public __construct(int $pid)
  public static fromProcess($process): static
  public getPid(): int
  public getStatus(): ?int
final class Io\Poll\NotifyHandle implements Io\Poll\Handle
  public __construct()
  public notify(): void
  public clear(): void
final class StreamPollWeakHandle implements Io\Poll\WeakHandle, Io\Poll\Handle
  private __construct()
  public static create($stream): static
  public getStream(): mixed
  public isExposed(): bool
  public isValid(): bool
final class SocketPollHandle implements Io\Poll\Handle
  public __construct(Socket $socket)
  public getSocket(): Socket
  public isValid(): bool
final class SocketPollWeakHandle implements Io\Poll\WeakHandle, Io\Poll\Handle
  private __construct()
  public static create(Socket $socket): static
  public getSocket(): ?Socket
  public isValid(): bool
