--TEST--
A TimerHandle keeps its arguments, and refuses those that make no sense
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\TimerHandle;
use Time\Duration;

$timer = new TimerHandle(Duration::fromSeconds(1, 5));
show('one-shot', [$timer->getTimeout(), $timer->isPeriodic()]);
$timer = new TimerHandle(timeout: ms(20), periodic: true);
show('periodic', [$timer->getTimeout(), $timer->isPeriodic()]);
attempt('zero', fn() => new TimerHandle(ms(0)));
attempt('zero and periodic', fn() => new TimerHandle(ms(0), true));
attempt('negative', fn() => new TimerHandle(ms(1)->negate()));
attempt('a number', fn() => new TimerHandle(1));
attempt('again', fn() => $timer->__construct(ms(1)));
?>
--EXPECT--
one-shot: [1.000000005, false]
periodic: [0.020000000, true]
zero: Io\Poll\TimerHandle
zero and periodic: ValueError: Io\Poll\TimerHandle::__construct(): Argument #1 ($timeout) must not be zero for a periodic timer
negative: ValueError: Io\Poll\TimerHandle::__construct(): Argument #1 ($timeout) must not be negative
a number: TypeError: Io\Poll\TimerHandle::__construct(): Argument #1 ($timeout) must be of type Time\Duration, int given
again: Error: Io\Poll\TimerHandle object is already constructed
