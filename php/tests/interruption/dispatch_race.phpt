--TEST--
A signal that a handler unblocks is dispatched even if the first signal arrived as the dispatch began
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

[$firstCount, $secondCount, $lateCount] = [0, 0, 0];
pcntl_signal(SIGUSR2, function () use (&$secondCount) {
    $secondCount++;
});
pcntl_signal(SIGUSR1, function () use (&$firstCount) {
    $firstCount++;
    pcntl_sigprocmask(SIG_UNBLOCK, [SIGUSR2]);
    raise(SIGUSR2);
});
[$requestWriter, $requestReader] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
$parent = getmypid();
$sender = fork(function () use ($requestWriter, $requestReader, $parent) {
    fclose($requestWriter);
    while (fread($requestReader, 1)) {
        usleep(200); // on one CPU, the wakeup preempts the parent at a random instruction
        posix_kill($parent, SIGUSR1);
    }
});
for ($round = 1; $round <= 200; $round++) {
    fwrite($requestWriter, 'x');
    while ($firstCount < $round) {
        pcntl_signal_dispatch();
    }
    pcntl_signal_dispatch();
    $lateCount += $secondCount < $firstCount;
}
fclose($requestWriter);
pcntl_waitpid($sender, $status);
show('late signals', $lateCount);
?>
--EXPECT--
late signals: 0
