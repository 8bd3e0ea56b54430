--TEST--
A handle may be made or freed in a pcntl handler, after which pcntl restores its own mask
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

use Io\Poll\{Context, SignalHandle};

pcntl_signal(SIGUSR1, function () use (&$handle) {
    $handle = $handle ? null : new SignalHandle([SIGTERM]);
});
$toggle = function () {
    raise(SIGUSR1);
    pcntl_signal_dispatch();
};
$toggle();
$watcher = watch_handle($context = new Context(), $handle);
raise(SIGTERM);
show('made there', [ready_now($context), delivered($handle)]);
unset($watcher, $context);
$handle = null;
show('freed outside', blocked());

$handle = new SignalHandle([SIGTERM]);
$toggle();
show('freed there', blocked());
?>
--EXPECT--
made there: [[handle=Signal], [SIGTERM]]
freed outside: []
freed there: []
