--TEST--
The RFC's example "Child Processes" runs as written
--EXTENSIONS--
pcntl
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
require __DIR__ . '/../support/sources.inc';
skip_unless((bool) specification('rfc-poll-api-additions'), '*** needs the text of the RFC, in PHP_POLL_SPEC ***');
?>
--FILE--
<?php
require __DIR__ . '/../support/sources.inc';

$folder = scratch_folder();
file_put_contents("$folder/worker.php", '<?php exit(strpos("_abc", $argv[1][-1]));');
file_put_contents("$folder/php", "#!/bin/sh\n" . php_command() . ' "$@"');
chmod("$folder/php", 0700);
putenv("PATH=$folder:" . getenv('PATH'));
$lines = explode("\n", trim(run_code(rfc_example('Child Processes'), $folder)->finish()));
sort($lines);
echo implode("\n", $lines);
?>
--EXPECT--
job-a exited with 1
job-b exited with 2
job-c exited with 3
