--TEST--
multiplyBy() is exact, and divideBy() truncates toward zero
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_64_bit();
?>
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Time\Duration;

$largest = Duration::fromSeconds(9_223_372_035, 999_999_999);
$tick = Duration::fromNanoseconds(1);
$some = Duration::fromSeconds(2, 600_000_001);

foreach ([
    [$some, 0], [$some, 7], [$some->negate(), 7], [$some->negate(), 0], [$some, -1], [$largest, 1], [$largest, 2],
    [$tick, 9_223_372_035_999_999_999], [$tick, PHP_INT_MAX], [Duration::fromSeconds(2), PHP_INT_MAX],
    [Duration::fromSeconds(3), PHP_INT_MAX], [Duration::fromSeconds(0), PHP_INT_MAX],
] as [$duration, $factor]) {
    attempt(describe($duration) . " * $factor", fn() => $duration->multiplyBy($factor));
}
foreach ([
    [$some, 1], [$some, 3], [$some->negate(), 3], [$tick->negate(), 2], [$largest, 7], [$largest, 4_000_000_000_000],
    [$largest, PHP_INT_MAX], [$some, 0], [$some, -1],
] as [$duration, $divisor]) {
    attempt(describe($duration) . " / $divisor", fn() => $duration->divideBy($divisor));
}
?>
--EXPECT--
2.600000001 * 0: 0.000000000
2.600000001 * 7: 18.200000007
-2.600000001 * 7: -18.200000007
-2.600000001 * 0: 0.000000000
2.600000001 * -1: ValueError: Time\Duration::multiplyBy(): Argument #1 ($factor) must be greater than or equal to 0
9223372035.999999999 * 1: 9223372035.999999999
9223372035.999999999 * 2: Time\TimeException: The maximum representable range is 9_223_372_035 seconds (roughly 292 years)
0.000000001 * 9223372035999999999: 9223372035.999999999
0.000000001 * 9223372036854775807: Time\TimeException: The maximum representable range is 9_223_372_035 seconds (roughly 292 years)
2.000000000 * 9223372036854775807: Time\TimeException: The maximum representable range is 9_223_372_035 seconds (roughly 292 years)
3.000000000 * 9223372036854775807: Time\TimeException: Failed to create a Time\Duration: Integer Overflow
0.000000000 * 9223372036854775807: 0.000000000
2.600000001 / 1: 2.600000001
2.600000001 / 3: 0.866666667
-2.600000001 / 3: -0.866666667
-0.000000001 / 2: 0.000000000
9223372035.999999999 / 7: 1317624576.571428571
9223372035.999999999 / 4000000000000: 0.002305843
9223372035.999999999 / 9223372036854775807: 0.000000000
2.600000001 / 0: DivisionByZeroError: Division by zero
2.600000001 / -1: ValueError: Time\Duration::divideBy(): Argument #1 ($divisor) must be greater than or equal to 0
