--TEST--
Handles that come and go leave no memory behind
--EXTENSIONS--
sockets
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, ProcessHandle, SignalHandle, TimerHandle};

$context = new Context();
$context->onWatcherRemoved(fn() => null);
$churn = function () use ($context) {
    for ($round = 0; $round < 500; $round++) {
        [[$stream, $peer], [$socket]] = [socket_pair(), socket_objects()];
        watch_weakly($context, $stream);
        watch_handle($context, SocketPollWeakHandle::create($socket));
        fwrite($peer, 'ab');
        fread($stream, 1);
        foreach ([new TimerHandle(ms($round)), raised(), new SignalHandle([1]), new ProcessHandle(getmypid())] as $handle) {
            watch_handle($context, $handle)->remove();
        }
        $context->wait(ms(0));
    }
    return memory_get_usage();
};
$churn();
show('growth', max(0, -$churn() + $churn()));
?>
--EXPECT--
growth: 0
