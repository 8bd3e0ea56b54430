--TEST--
An ISO 8601 string may not hold a NUL byte
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless(!str_starts_with(PHP_VERSION, '8.6.0RC'), "the release candidates' class stops at the NUL");
?>
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Time\Duration;

attempt('trailing', fn() => Duration::fromIso8601DurationString("PT1S\0"));
attempt('inside', fn() => Duration::fromIso8601DurationString("PT1H\x002M"));
?>
--EXPECT--
trailing: Time\TimeException: The ISO 8601 duration string could not be parsed
inside: Time\TimeException: The ISO 8601 duration string could not be parsed
