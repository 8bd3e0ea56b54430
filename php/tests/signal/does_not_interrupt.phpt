--TEST--
A watched signal cuts no other blocking call short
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

use Io\Poll\{Context, SignalHandle};

watch_handle($context = new Context(), $handle = new SignalHandle([SIGUSR1]));
[$stream, $peer] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
$calls = [
    'stream_select' => function () use ($stream) {
        [$read, $none] = [[$stream], null];
        return stream_select($read, $none, $none, null) ? trim(fgets($stream)) : 'failed';
    },
    'proc_close' => fn() => proc_close(proc_open('read line', [$stream], $pipes)),
];
foreach ($calls as $name => $call) {
    $sender = once_asleep(function ($parent) use ($peer) {
        posix_kill($parent, SIGUSR1);
        await_state($parent, 'S');
        fwrite($peer, "line\n");
    });
    show($name, [$call(), ready_soon($context), delivered($handle)]);
    pcntl_waitpid($sender, $status);
}
?>
--EXPECT--
stream_select: [line, [handle=Signal], [SIGUSR1]]
proc_close: [0, [handle=Signal], [SIGUSR1]]
