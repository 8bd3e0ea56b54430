--TEST--
A signal that a tick function dispatches does not end the next wait
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\Context;

pcntl_signal(SIGUSR1, fn() => print "handler\n");
register_tick_function(function () {
    raise(SIGUSR1);
    pcntl_signal_dispatch();
});
on_each_backend(function (Context $context) {
    declare(ticks=1) {
        echo "statement\n";
    }
    show('sleeps', sleeps($context));
});
?>
--EXPECT--
statement
handler
sleeps: true
