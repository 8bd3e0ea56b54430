--TEST--
ISO 8601 strings that are accepted, and why the others are not
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_64_bit();
?>
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Time\Duration;

foreach ([
    'PT0S', 'PT1H', 'PT2M', 'PT3S', 'PT1H2M3S', 'PT1H3S', 'PT1H60M', 'PT000000000001S', 'PT9223372035S',
    'P0D', 'P0DT1S', ' PT1S ', 'P0000-00-00T01:02:03', 'PT1H/PT2H',
    'PT9223372036S', 'PT999999999999H',
    '', 'P', 'PT', 'PT1', 'P1DT', 'PT1.5S', 'PT1,5S', '-PT1S', 'PT-1S', 'pt1s', 'PT1S1H', 'PT1H1H', 'PT0000000000001S',
    'P1Y', 'P1M', 'P1W', 'P1D', 'P1DT1S',
    '2026-01-02T03:04:05Z', '2026-01-02T03:04:05Z/PT1H', 'R2/PT1H',
] as $specification) {
    attempt(json_encode($specification, JSON_UNESCAPED_SLASHES), fn() => Duration::fromIso8601DurationString($specification));
}
?>
--EXPECT--
"PT0S": 0.000000000
"PT1H": 3600.000000000
"PT2M": 120.000000000
"PT3S": 3.000000000
"PT1H2M3S": 3723.000000000
"PT1H3S": 3603.000000000
"PT1H60M": 7200.000000000
"PT000000000001S": 1.000000000
"PT9223372035S": 9223372035.000000000
"P0D": 0.000000000
"P0DT1S": 1.000000000
" PT1S ": 1.000000000
"P0000-00-00T01:02:03": 3723.000000000
"PT1H/PT2H": 7200.000000000
"PT9223372036S": Time\TimeException: The maximum representable range is 9_223_372_035 seconds (roughly 292 years)
"PT999999999999H": Time\TimeException: The maximum representable range is 9_223_372_035 seconds (roughly 292 years)
"": Time\TimeException: The ISO 8601 duration string could not be parsed
"P": Time\TimeException: The ISO 8601 duration string could not be parsed
"PT": Time\TimeException: The ISO 8601 duration string could not be parsed
"PT1": Time\TimeException: The ISO 8601 duration string could not be parsed
"P1DT": Time\TimeException: The ISO 8601 duration string could not be parsed
"PT1.5S": Time\TimeException: The ISO 8601 duration string could not be parsed
"PT1,5S": Time\TimeException: The ISO 8601 duration string could not be parsed
"-PT1S": Time\TimeException: The ISO 8601 duration string could not be parsed
"PT-1S": Time\TimeException: The ISO 8601 duration string could not be parsed
"pt1s": Time\TimeException: The ISO 8601 duration string could not be parsed
"PT1S1H": Time\TimeException: The ISO 8601 duration string could not be parsed
"PT1H1H": Time\TimeException: The ISO 8601 duration string could not be parsed
"PT0000000000001S": Time\TimeException: The ISO 8601 duration string could not be parsed
"P1Y": Time\TimeException: The ISO 8601 duration string may only contain the time (T) aspect
"P1M": Time\TimeException: The ISO 8601 duration string may only contain the time (T) aspect
"P1W": Time\TimeException: The ISO 8601 duration string may only contain the time (T) aspect
"P1D": Time\TimeException: The ISO 8601 duration string may only contain the time (T) aspect
"P1DT1S": Time\TimeException: The ISO 8601 duration string may only contain the time (T) aspect
"2026-01-02T03:04:05Z": Time\TimeException: The ISO 8601 duration string is missing the period (P) aspect
"2026-01-02T03:04:05Z/PT1H": Time\TimeException: The ISO 8601 duration string may only contain the period (P) aspect
"R2/PT1H": Time\TimeException: The ISO 8601 duration string may only contain the period (P) aspect
