--TEST--
An async handler may end the script from inside wait()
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

use Io\Poll\Context;

pcntl_async_signals(true);
pcntl_signal(SIGUSR1, fn() => exit("exiting\n"));
once_asleep(fn($parent) => posix_kill($parent, SIGUSR1));
watch_timer($context = new Context(), 60_000, new OnDestruct(fn() => print "released\n"));
$context->wait();
echo "not reached\n";
?>
--EXPECT--
exiting
released
