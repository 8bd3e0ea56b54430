--TEST--
If pcntl can run a handler while an exception unwinds, the handler runs without a wait
--EXTENSIONS--
pcntl
posix
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_pcntl_requeues();
?>
--FILE--
<?php
pcntl_async_signals(true);
pcntl_signal(SIGTERM, fn() => print "SIGTERM handler\n");
try {
    (function () {
        // Unwinding closes $pipe and waits for the shell, so SIGTERM arrives after the last opcode.
        $pipe = popen('read line; kill -TERM ' . getmypid(), 'w');
        throw new DomainException();
    })();
} catch (DomainException) {
    echo "caught\n";
}
?>
--EXPECT--
SIGTERM handler
caught
