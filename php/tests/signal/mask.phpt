--TEST--
Signals are blocked for the life of their handles, counted one by one
--EXTENSIONS--
pcntl
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_linux();
?>
--FILE--
<?php
require __DIR__ . '/../support/system.inc';

use Io\Poll\{Context, SignalHandle};

$caught = own_signals('SigCgt');
$first = new SignalHandle([SIGUSR1, SIGALRM]);
$second = new SignalHandle([SIGUSR1, SIGUSR2]);
show('two handles', blocked());
watch_handle($context = new Context(), $second)->remove();
show('after remove()', blocked());
unset($first);
show('one handle', blocked());
watch_handle($context, $second, $context);
unset($second, $context);
show('held by a cycle', blocked());
gc_collect_cycles();
show('collected', [blocked(), own_signals('SigCgt') === $caught]);

pcntl_sigprocmask(SIG_BLOCK, [SIGHUP]);
new SignalHandle([SIGHUP, SIGINT]);
show('blocked beforehand', blocked());
?>
--EXPECT--
two handles: [SIGUSR1, SIGUSR2, SIGALRM]
after remove(): [SIGUSR1, SIGUSR2, SIGALRM]
one handle: [SIGUSR1, SIGUSR2]
held by a cycle: [SIGUSR1, SIGUSR2]
collected: [[], true]
blocked beforehand: [SIGHUP]
