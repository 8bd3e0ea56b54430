--TEST--
Time\Duration has PHP 8.6's members
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Time\Duration;

show_class('Time\TimeException');
show_class(Duration::class);
foreach ((new ReflectionClass(Duration::class))->getProperties() as $property) {
    show($property->name, [$property->isPublic(), $property->isReadOnly(), (string) $property->getType()]);
}
attempt('exception property', function () {
    $exception = new Time\TimeException();
    $exception->extra = 1;
});
?>
--EXPECT--
class Time\TimeException extends Exception
final readonly class Time\Duration
  private __construct()
  public __unserialize(array $data): void
  public static fromSeconds(int $seconds, int $nanoseconds = 0): Time\Duration
  public static fromNanoseconds(int $nanoseconds): Time\Duration
  public static fromMicroseconds(int $microseconds): Time\Duration
  public static fromMilliseconds(int $milliseconds): Time\Duration
  public static fromMinutes(int $minutes): Time\Duration
  public static fromHours(int $hours): Time\Duration
  public static fromIso8601DurationString(string $specification): Time\Duration
  public negate(): Time\Duration
  public absolute(): Time\Duration
  public add(Time\Duration $duration): Time\Duration
  public sub(Time\Duration $duration): Time\Duration
  public multiplyBy(int $factor): Time\Duration
  public divideBy(int $divisor): Time\Duration
  public static compare(Time\Duration $a, Time\Duration $b): int
seconds: [true, true, int]
nanoseconds: [true, true, int]
negative: [true, true, bool]
exception property: Error: Cannot create dynamic property Time\TimeException::$extra
