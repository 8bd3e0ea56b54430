--TEST--
A program dies of a watched signal, even one that is sent the moment it starts
--EXTENSIONS--
pcntl
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, SignalHandle};

watch_handle($context = new Context(), new SignalHandle([SIGTERM]));
$statuses = [];
for ($round = 0; $round < 20; $round++) {
    $process = proc_open(['sleep', '5'], [], $pipes);
    proc_terminate($process);
    $statuses[] = status_text(proc_close($process));
}
show('children', array_unique($statuses));
show('reported to us', ready_now($context));
?>
--EXPECT--
children: [signal 15]
reported to us: []
