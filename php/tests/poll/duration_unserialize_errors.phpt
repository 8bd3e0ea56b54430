--TEST--
unserialize() rejects a negative zero Duration, and chains the cause of other errors
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_64_bit();
skip_unless(!str_starts_with(PHP_VERSION, '8.6.0RC'), "the release candidates' class checks less");
?>
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

function show_cause(string $label, callable $action): void
{
    try {
        show($label, $action());
    } catch (Exception $error) {
        show($label, [$error->getMessage(), $error->getPrevious()]);
    }
}

$zero = ['seconds' => 0, 'nanoseconds' => 0, 'negative' => false];
$shared = 1;
foreach ([
    'zero' => $zero,
    'negative zero' => ['negative' => true] + $zero,
    'reference' => ['seconds' => &$shared, 'nanoseconds' => &$shared] + $zero,
    'string' => ['seconds' => '1'] + $zero,
    'extra' => $zero + ['extra' => 1],
    'integer key' => $zero + [7 => 1],
    'out of range' => ['seconds' => 9_223_372_036] + $zero,
] as $label => $fields) {
    show_cause($label, fn() => unserialize('O:13:"Time\Duration"' . substr(serialize($fields), 1)));
}
show_cause('initialized', fn() => Time\Duration::fromSeconds(1)->__unserialize($zero));
?>
--EXPECT--
zero: 0.000000000
negative zero: [Invalid serialization data for Time\Duration object, null]
reference: [Invalid serialization data for Time\Duration object, Error: Cannot indirectly modify readonly property Time\Duration::$seconds]
string: [Invalid serialization data for Time\Duration object, TypeError: Cannot assign string to property Time\Duration::$seconds of type int]
extra: [Invalid serialization data for Time\Duration object, Error: Cannot create dynamic property Time\Duration::$extra]
integer key: [Invalid serialization data for Time\Duration object, Error: Cannot create dynamic property Time\Duration::$7]
out of range: [Invalid serialization data for Time\Duration object, Time\TimeException: The maximum representable range is 9_223_372_035 seconds (roughly 292 years)]
initialized: [Invalid serialization data for Time\Duration object, Error: Cannot modify readonly property Time\Duration::$seconds]
