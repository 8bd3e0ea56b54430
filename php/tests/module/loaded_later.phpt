--TEST--
Extensions that dl() loads after io_poll are hooked as well
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless(!extension_loaded('pcntl') && @dl('pcntl') && @dl('sockets') && @dl('posix'), 'needs shared pcntl, sockets and posix');
?>
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, ProcessHandle, SignalHandle};

$context = new Context();
watch_handle($context, $signals = new SignalHandle([15]));
dl('sockets');
dl('pcntl');
[$socket, $peer] = socket_objects();
$watcher = watch_handle($context, new SocketPollHandle($socket));
socket_close($socket);
show('retired', !$watcher->isActive());
$pid = await_exit($context, new ProcessHandle(fork(fn() => 3)))->getPid();
show('waited for', [pcntl_waitpid($pid, $status) === $pid, status_text($status)]);

dl('posix');
$pid = fork(function () {
    // pcntl's own reference keeps the handle to the end of the request.
    $handle = new SignalHandle([SIGTERM]);
    pcntl_signal(SIGTERM, fn() => $handle);
    raise(SIGTERM);
});
pcntl_waitpid($pid, $status);
show('ends with a signal pending', status_text($status));
?>
--EXPECT--
retired: true
waited for: [true, exit 3]
ends with a signal pending: exit 0
