--TEST--
A callable that was made before the first handle goes through the hooks all the same
--EXTENSIONS--
pcntl
sockets
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_linux();
?>
--FILE--
<?php
require __DIR__ . '/../support/system.inc';

use Io\Poll\{Context, ProcessHandle, SignalHandle};

[$shell, $close, $wait] = [shell_exec(...), socket_close(...), pcntl_waitpid(...)];
$context = new Context();
$signals = new SignalHandle([SIGTERM]);
show('mask', signals_in($shell('exec grep SigBlk /proc/self/status'), 'SigBlk'));
[$socket, $peer] = socket_objects();
$watcher = watch_handle($context, new SocketPollHandle($socket));
$close($socket);
show('retired', !$watcher->isActive());
$pid = await_exit($context, new ProcessHandle(fork(fn() => 3)))->getPid();
show('waited for', $wait($pid, $status) === $pid);
?>
--EXPECT--
mask: []
retired: true
waited for: true
