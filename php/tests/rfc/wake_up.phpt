--TEST--
The RFC's example "Waking a Loop from a Signal Handler" runs as written
--EXTENSIONS--
pcntl
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_linux();
require __DIR__ . '/../support/sources.inc';
skip_unless((bool) specification('rfc-poll-api-additions'), '*** needs the text of the RFC, in PHP_POLL_SPEC ***');
?>
--FILE--
<?php
require __DIR__ . '/../support/sources.inc';

$program = run_code(rfc_example('Waking a Loop from a Signal Handler'));
$pid = proc_get_status($program->process)['pid'];
// PHP may catch the signal from the start, so wait for the context too.
wait_until(fn() => in_array('anon_inode:[eventpoll]', descriptors($pid)));
for ($round = 0; $round < 3; $round++) {
    await_state($pid, 'S');
    proc_terminate($program->process, SIGUSR1);
    echo $program->line(), "\n";
}
?>
--EXPECT--
reload configuration
reload configuration
reload configuration
