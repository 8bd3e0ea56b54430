--TEST--
Every program that PHP starts has the script's own mask, without the handles' signals
--EXTENSIONS--
pcntl
posix
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_linux();
?>
--INI--
sendmail_path=exec grep -h SigBlk /proc/self/status -
--FILE--
<?php
require __DIR__ . '/../support/system.inc';

use Io\Poll\{Context, SignalHandle};

// Without exec, the shell would clear the mask itself.
const COMMAND = 'exec grep SigBlk /proc/self/status';
const PROGRAM = ['grep', 'SigBlk', '/proc/self/status'];
$launchers = [
    'proc_open' => fn() => proc_close(proc_open(COMMAND, [], $pipes)),
    'proc_open, no shell' => fn() => proc_close(proc_open(PROGRAM, [], $pipes)),
    'popen' => fn() => pclose(popen(COMMAND, 'w')),
    'exec' => fn() => print exec(COMMAND) . "\n",
    'system' => fn() => system(COMMAND),
    'passthru' => fn() => passthru(COMMAND),
    'shell_exec' => fn() => print shell_exec(COMMAND),
    'backticks' => fn() => print @eval('return `' . COMMAND . '`;'),
    'mail' => fn() => mail('nobody', 'subject', 'body'),
    'error_log' => fn() => error_log('body', 1, 'nobody'),
    'pcntl_exec' => fn() => pcntl_waitpid(fork(fn() => pcntl_exec('/usr/bin/env', PROGRAM)), $status),
];
pcntl_sigprocmask(SIG_BLOCK, [SIGHUP]);
watch_handle($context = new Context(), $handle = new SignalHandle([SIGHUP, SIGTERM]));
foreach ($launchers as $name => $launch) {
    raise(SIGTERM);
    echo "$name: ";
    $launch();
    if ([blocked(), ready_now($context), delivered($handle)] !== [['SIGHUP', 'SIGTERM'], ['handle=Signal'], ['SIGTERM']]) {
        echo "The parent lost its mask or a signal\n";
    }
}
?>
--EXPECT--
proc_open: SigBlk:	0000000000000001
proc_open, no shell: SigBlk:	0000000000000001
popen: SigBlk:	0000000000000001
exec: SigBlk:	0000000000000001
system: SigBlk:	0000000000000001
passthru: SigBlk:	0000000000000001
shell_exec: SigBlk:	0000000000000001
backticks: SigBlk:	0000000000000001
mail: SigBlk:	0000000000000001
error_log: SigBlk:	0000000000000001
pcntl_exec: SigBlk:	0000000000000001
