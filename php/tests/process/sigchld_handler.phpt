--TEST--
A SIGCHLD handler that waits for any child gets each status once, beside the handles
--EXTENSIONS--
pcntl
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, FailedPollWaitException, ProcessHandle};

pcntl_async_signals(true);
$codes = [];
pcntl_signal(SIGCHLD, function () use (&$codes) {
    while (pcntl_wait($status, WNOHANG) > 0) {
        $codes[] = pcntl_wexitstatus($status);
    }
});
$context = new Context();
[$release, $gate] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
stream_set_read_buffer($gate, 0);
foreach (range(1, 10) as $code) {
    watch_handle($context, new ProcessHandle(fork(fn() => fread($gate, 1) ? $code : 0)));
}
fwrite($release, str_repeat('x', 10));
for ($reports = 0; $reports < 10;) {
    try {
        $reports += count($context->wait());
    } catch (FailedPollWaitException) {
    }
}
wait_until(function () use (&$codes) {
    return count($codes) >= 10;
});
sort($codes);
show('statuses', $codes);
?>
--EXPECT--
statuses: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
