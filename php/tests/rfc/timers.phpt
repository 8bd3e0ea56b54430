--TEST--
The RFC's example "Timers" runs as written
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
require __DIR__ . '/../support/sources.inc';
skip_unless((bool) specification('rfc-poll-api-additions'), '*** needs the text of the RFC, in PHP_POLL_SPEC ***');
?>
--FILE--
<?php
require __DIR__ . '/../support/sources.inc';

// A machine that falls behind sees fewer than the six ticks.
echo preg_replace('/^(tick\n){1,6}/', "ticks\n", run_code(rfc_example('Timers'))->finish());
?>
--EXPECT--
ticks
done
