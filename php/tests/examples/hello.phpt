--TEST--
The first example hears its child speak and exit
--FILE--
<?php
require __DIR__ . '/../support/sources.inc';

// The child's sleeps start only when we end its input, so it cannot exit before the first tick.
$folder = scratch_folder();
file_put_contents("$folder/sleep", "#!/bin/sh\n" . 'read line; PATH=${PATH#*:}; exec sleep "$@"');
chmod("$folder/sleep", 0700);
putenv("PATH=$folder:" . getenv('PATH'));
$process = proc_open(php_command(in_checkout('examples/php/hello.php')) . ' 2>&1', [['pipe', 'r'], ['pipe', 'w']], $pipes);
$output = fgets($pipes[1]) . fgets($pipes[1]);
fclose($pipes[0]);
$output .= stream_get_contents($pipes[1]);
proc_close($process);
show('ticked', str_contains($output, "tick\n"));
$lines = array_diff(array_slice(explode("\n", trim($output)), 1), ['tick']);
sort($lines);
echo implode("\n", $lines);
?>
--EXPECT--
ticked: true
Its exit code is 3
The child has exited
The child says hello
