--TEST--
A timeout past 2^31 milliseconds does not wrap to a short one
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\Context;
use Time\Duration;

on_each_backend(function (Context $context) {
    foreach ([null, Duration::fromSeconds(4_294_967, 297_000_000), Duration::fromSeconds(2_147_483_647)] as $timeout) {
        $child = proc_open('sleep 0.05; echo; read line', [['pipe', 'r'], ['pipe', 'w']], $pipes);
        watch($context, $pipes[1]);
        show(describe($timeout), summarize($context->wait($timeout)));
        proc_close($child);
    }
});
?>
--EXPECT--
null: [stream=Read]
4294967.297000000: [stream=Read]
2147483647.000000000: [stream=Read]
