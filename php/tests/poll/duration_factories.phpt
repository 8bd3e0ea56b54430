--TEST--
Duration's factories, their limits and their errors
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_64_bit();
?>
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Time\Duration;

$largest = [
    'fromNanoseconds' => 9_223_372_035_999_999_999,
    'fromMicroseconds' => 9_223_372_035_999_999,
    'fromMilliseconds' => 9_223_372_035_999,
    'fromSeconds' => 9_223_372_035,
    'fromMinutes' => 153_722_867,
    'fromHours' => 2_562_047,
];
foreach ($largest as $factory => $limit) {
    foreach ([0, 1, 1001, $limit, $limit + 1, PHP_INT_MAX, -1] as $amount) {
        attempt("$factory($amount)", fn() => Duration::$factory($amount));
    }
}
foreach ([[1, 5], [9_223_372_035, 999_999_999], [0, 1_000_000_000], [0, -1], [-1, -1]] as $arguments) {
    attempt('fromSeconds' . describe($arguments), fn() => Duration::fromSeconds(...$arguments));
}
?>
--EXPECT--
fromNanoseconds(0): 0.000000000
fromNanoseconds(1): 0.000000001
fromNanoseconds(1001): 0.000001001
fromNanoseconds(9223372035999999999): 9223372035.999999999
fromNanoseconds(9223372036000000000): Time\TimeException: The maximum representable range is 9_223_372_035 seconds (roughly 292 years)
fromNanoseconds(9223372036854775807): Time\TimeException: The maximum representable range is 9_223_372_035 seconds (roughly 292 years)
fromNanoseconds(-1): ValueError: Time\Duration::fromNanoseconds(): Argument #1 ($nanoseconds) must be greater than or equal to 0
fromMicroseconds(0): 0.000000000
fromMicroseconds(1): 0.000001000
fromMicroseconds(1001): 0.001001000
fromMicroseconds(9223372035999999): 9223372035.999999000
fromMicroseconds(9223372036000000): Time\TimeException: The maximum representable range is 9_223_372_035 seconds (roughly 292 years)
fromMicroseconds(9223372036854775807): Time\TimeException: The maximum representable range is 9_223_372_035 seconds (roughly 292 years)
fromMicroseconds(-1): ValueError: Time\Duration::fromMicroseconds(): Argument #1 ($microseconds) must be greater than or equal to 0
fromMilliseconds(0): 0.000000000
fromMilliseconds(1): 0.001000000
fromMilliseconds(1001): 1.001000000
fromMilliseconds(9223372035999): 9223372035.999000000
fromMilliseconds(9223372036000): Time\TimeException: The maximum representable range is 9_223_372_035 seconds (roughly 292 years)
fromMilliseconds(9223372036854775807): Time\TimeException: The maximum representable range is 9_223_372_035 seconds (roughly 292 years)
fromMilliseconds(-1): ValueError: Time\Duration::fromMilliseconds(): Argument #1 ($milliseconds) must be greater than or equal to 0
fromSeconds(0): 0.000000000
fromSeconds(1): 1.000000000
fromSeconds(1001): 1001.000000000
fromSeconds(9223372035): 9223372035.000000000
fromSeconds(9223372036): Time\TimeException: The maximum representable range is 9_223_372_035 seconds (roughly 292 years)
fromSeconds(9223372036854775807): Time\TimeException: The maximum representable range is 9_223_372_035 seconds (roughly 292 years)
fromSeconds(-1): ValueError: Time\Duration::fromSeconds(): Argument #1 ($seconds) must be greater than or equal to 0
fromMinutes(0): 0.000000000
fromMinutes(1): 60.000000000
fromMinutes(1001): 60060.000000000
fromMinutes(153722867): 9223372020.000000000
fromMinutes(153722868): Time\TimeException: The maximum representable range is 9_223_372_035 seconds (roughly 292 years)
fromMinutes(9223372036854775807): Time\TimeException: The maximum representable range is 9_223_372_035 seconds (roughly 292 years)
fromMinutes(-1): ValueError: Time\Duration::fromMinutes(): Argument #1 ($minutes) must be greater than or equal to 0
fromHours(0): 0.000000000
fromHours(1): 3600.000000000
fromHours(1001): 3603600.000000000
fromHours(2562047): 9223369200.000000000
fromHours(2562048): Time\TimeException: The maximum representable range is 9_223_372_035 seconds (roughly 292 years)
fromHours(9223372036854775807): Time\TimeException: The maximum representable range is 9_223_372_035 seconds (roughly 292 years)
fromHours(-1): ValueError: Time\Duration::fromHours(): Argument #1 ($hours) must be greater than or equal to 0
fromSeconds[1, 5]: 1.000000005
fromSeconds[9223372035, 999999999]: 9223372035.999999999
fromSeconds[0, 1000000000]: ValueError: Time\Duration::fromSeconds(): Argument #2 ($nanoseconds) must be less than 1_000_000_000
fromSeconds[0, -1]: ValueError: Time\Duration::fromSeconds(): Argument #2 ($nanoseconds) must be greater than or equal to 0
fromSeconds[-1, -1]: ValueError: Time\Duration::fromSeconds(): Argument #1 ($seconds) must be greater than or equal to 0
