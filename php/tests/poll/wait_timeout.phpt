--TEST--
A timeout is waited out in full, with or without watchers
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\Context;
use Time\Duration;

on_each_backend(function (Context $context) {
    show('empty', sleeps($context));
    [$stream, $peer] = socket_pair();
    watch($context, $stream);
    show('idle', sleeps($context));
    foreach ([1, 500_000, 1_500_000] as $nanoseconds) {
        $started = hrtime(true);
        $watchers = $context->wait(Duration::fromNanoseconds($nanoseconds));
        show("$nanoseconds ns", [$watchers, hrtime(true) - $started >= $nanoseconds]);
    }
});
?>
--EXPECT--
empty: true
idle: true
1 ns: [[], true]
500000 ns: [[], true]
1500000 ns: [[], true]
