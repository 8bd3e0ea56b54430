--TEST--
Signals and children work without pcntl, posix, sockets or openssl
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless(!extension_loaded('pcntl') && !extension_loaded('sockets'), 'needs a PHP without them');
?>
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, ProcessHandle, SignalHandle};

$context = new Context();
watch_handle($context, $signals = new SignalHandle([15]));
exec('kill ' . getmypid());
show('signal', [ready_soon($context), $signals->getDelivered()]);
$process = proc_open('exit 3', [], $pipes);
show('child', [status_text(await_exit($context, ProcessHandle::fromProcess($process))->getStatus()), proc_close($process)]);
attempt('socket', fn() => new SocketPollHandle(new stdClass()));

// The name is free here, but an object of the script's is no socket.
eval('final class Socket {}');
try {
    SocketPollWeakHandle::create(new Socket());
} catch (TypeError) {
    echo "refused\n";
}
?>
--EXPECT--
signal: [[handle=Signal], [15]]
child: [exit 3, 3]
socket: TypeError: SocketPollHandle::__construct(): Argument #1 ($socket) must be of type Socket, stdClass given
refused
