--TEST--
A timer in the far future neither fires nor stretches a wait
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_64_bit();
?>
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, TimerHandle};
use Time\Duration;

on_each_backend(function (Context $context) {
    foreach ([ms(2 ** 32 + 5), Duration::fromHours(5 * 8760), Duration::fromSeconds(9_223_372_035, 999_999_999)] as $timeout) {
        watch_handle($context, new TimerHandle($timeout));
        watch_handle($context, new TimerHandle($timeout, true));
    }
    show('sleeps', sleeps($context));
    watch_timer($context, 1, 'near');
    show('a near one', summarize($context->wait()));
});
?>
--EXPECT--
sleeps: true
a near one: [near=Timer]
