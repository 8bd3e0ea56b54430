--TEST--
Code that runs inside a launch may make and free handles, and start programs itself
--EXTENSIONS--
pcntl
posix
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_linux();
?>
--FILE--
<?php
require __DIR__ . '/../support/system.inc';

use Io\Poll\SignalHandle;

$old = new SignalHandle([SIGTERM]);
$command = new class {
    public function __toString(): string
    {
        $GLOBALS['old'] = null;
        $GLOBALS['new'] = new SignalHandle([SIGUSR1]);
        exec('true');
        return 'exec grep SigBlk /proc/self/status';
    }
};
show('in the program', signals_in(shell_exec($command), 'SigBlk'));
show('afterwards', blocked());
?>
--EXPECT--
in the program: []
afterwards: [SIGUSR1]
