--TEST--
In the loop of docs/php-event-loops.md, a second SIGINT kills once its watcher is cancelled
--EXTENSIONS--
posix
pcntl
--FILE--
<?php
require __DIR__ . '/../support/sources.inc';

use Io\Poll\{Event, SignalHandle, Watcher};

preg_match('/^use Io.*?^}$/ms', file_get_contents(in_checkout('docs/php-event-loops.md')), $match);
eval($match[0]);
pcntl_signal(SIGINT, SIG_DFL); // a shell starts a background job with SIGINT ignored

pcntl_waitpid(fork(function () {
    $loop = new Loop();
    $loop->on(new SignalHandle([SIGINT]), Event::Signal, function (Watcher $watcher) use ($loop) {
        $loop->cancel($watcher);
        echo "shutting down\n";
        raise(SIGINT);
        echo "survived\n";
    });
    raise(SIGINT);
    $loop->run();
}), $status);
echo status_text($status), "\n";
?>
--EXPECT--
shutting down
signal 2
