--TEST--
A Duration survives serialization, and bad data is refused
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_64_bit();
?>
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Time\Duration;

$duration = Duration::fromSeconds(1, 5)->negate();
echo serialize($duration), "\n";
show('round trip', unserialize(serialize($duration)));

$valid = ['seconds' => 1, 'nanoseconds' => 5, 'negative' => false];
$shared = 1;
foreach ([
    'reordered' => array_reverse($valid),
    'missing' => ['seconds' => 1, 'nanoseconds' => 5],
    'extra' => $valid + ['extra' => 1],
    'numeric string' => ['seconds' => '1'] + $valid,
    'float' => ['nanoseconds' => 5.0] + $valid,
    'int for bool' => ['negative' => 0] + $valid,
    'negative seconds' => ['seconds' => -1] + $valid,
    'negative nanoseconds' => ['nanoseconds' => -1] + $valid,
    'too many nanoseconds' => ['nanoseconds' => 1_000_000_000] + $valid,
    'too many seconds' => ['seconds' => 9_223_372_036] + $valid,
    'reference' => ['seconds' => &$shared, 'nanoseconds' => &$shared, 'negative' => false],
] as $label => $fields) {
    attempt($label, fn() => unserialize('O:13:"Time\Duration"' . substr(serialize($fields), 1)));
}
attempt('live object', fn() => $duration->__unserialize($valid));
show('unchanged', $duration);
?>
--EXPECT--
O:13:"Time\Duration":3:{s:7:"seconds";i:1;s:11:"nanoseconds";i:5;s:8:"negative";b:1;}
round trip: -1.000000005
reordered: 1.000000005
missing: Exception: Invalid serialization data for Time\Duration object
extra: Exception: Invalid serialization data for Time\Duration object
numeric string: Exception: Invalid serialization data for Time\Duration object
float: Exception: Invalid serialization data for Time\Duration object
int for bool: Exception: Invalid serialization data for Time\Duration object
negative seconds: Exception: Invalid serialization data for Time\Duration object
negative nanoseconds: Exception: Invalid serialization data for Time\Duration object
too many nanoseconds: Exception: Invalid serialization data for Time\Duration object
too many seconds: Exception: Invalid serialization data for Time\Duration object
reference: Exception: Invalid serialization data for Time\Duration object
live object: Exception: Invalid serialization data for Time\Duration object
unchanged: -1.000000005
