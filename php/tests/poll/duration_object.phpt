--TEST--
A Duration is an immutable value that can be copied and shown
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Time\Duration;

$duration = Duration::fromSeconds(1, 5)->negate();
var_dump($duration);
echo json_encode($duration), "\n";
show('clone', [clone $duration, clone $duration == $duration]);
attempt('new', fn() => new Duration());
attempt('its body', fn() => (new ReflectionMethod(Duration::class, '__construct'))->invoke($duration));
foreach (['seconds' => 2, 'nanoseconds' => 2, 'negative' => false, 'extra' => 1] as $property => $value) {
    attempt($property, fn() => $duration->$property = $value);
}
attempt('string', fn() => (string) $duration);
attempt('operator', fn() => $duration + $duration);
?>
--EXPECTF--
object(Time\Duration)#%d (3) {
  ["seconds"]=>
  int(1)
  ["nanoseconds"]=>
  int(5)
  ["negative"]=>
  bool(true)
}
{"seconds":1,"nanoseconds":5,"negative":true}
clone: [-1.000000005, true]
new: Error: Call to private Time\Duration::__construct() from global scope
its body: Error: Cannot directly construct Time\Duration, use Time\Duration::from*() methods instead
seconds: Error: Cannot modify readonly property Time\Duration::$seconds
nanoseconds: Error: Cannot modify readonly property Time\Duration::$nanoseconds
negative: Error: Cannot modify readonly property Time\Duration::$negative
extra: Error: Cannot create dynamic property Time\Duration::$extra
string: Error: Object of class Time\Duration could not be converted to string
operator: TypeError: Unsupported operand types: Time\Duration + Time\Duration
