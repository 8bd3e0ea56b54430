--TEST--
compare() and the operators order durations by signed value
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Time\Duration;

$ascending = [
    Duration::fromSeconds(2)->negate(),
    Duration::fromSeconds(1, 5)->negate(),
    Duration::fromSeconds(1)->negate(),
    Duration::fromSeconds(0),
    Duration::fromNanoseconds(999_999_999),
    Duration::fromSeconds(1),
];
foreach ($ascending as $a) {
    $row = array_map(fn($b) => Duration::compare($a, $b), $ascending);
    show(describe($a), [$row, $row === array_map(fn($b) => $a <=> clone $b, $ascending)]);
}
show('equal across units', Duration::fromMinutes(1) == Duration::fromMilliseconds(60_000));
?>
--EXPECT--
-2.000000000: [[0, -1, -1, -1, -1, -1], true]
-1.000000005: [[1, 0, -1, -1, -1, -1], true]
-1.000000000: [[1, 1, 0, -1, -1, -1], true]
0.000000000: [[1, 1, 1, 0, -1, -1], true]
0.999999999: [[1, 1, 1, 1, 0, -1], true]
1.000000000: [[1, 1, 1, 1, 1, 0], true]
equal across units: true
