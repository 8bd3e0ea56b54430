--TEST--
Without descriptors a handle is refused with the cause, nothing changes, and a later attempt works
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

use Io\Poll\{Context, NotifyHandle, ProcessHandle, SignalHandle};

$makers = [
    'notify' => fn() => new NotifyHandle(),
    'signal' => fn() => new SignalHandle([SIGUSR1]),
    'process' => fn() => new ProcessHandle(getmypid()),
];
$context = new Context();
$before = [descriptors(), own_signals('SigCgt')];
posix_setrlimit(POSIX_RLIMIT_NOFILE, 64, 64);
for ($files = []; $file = @fopen('/dev/null', 'r'); $files[] = $file);
// The text of EMFILE depends on the C library.
ob_start(fn($output) => str_replace(posix_strerror(PCNTL_EMFILE), 'EMFILE', $output));
foreach ($makers as $name => $make) {
    attempt($name, $make);
}
ob_end_flush();
watch_timer($context, 1);
show('a timer needs none', ready_soon($context));

$files = [];
show('as before', [blocked(), [descriptors(), own_signals('SigCgt')] === $before]);
show('later', array_map(fn($make) => watch_handle($context, $make())->isActive(), $makers));
?>
--EXPECTF--
notify: Io\Poll\FailedContextInitializationException(1): Failed to create the notification descriptor: EMFILE
signal: Io\Poll\%s: %sEMFILE
process: Io\Poll\%s: %sEMFILE
a timer needs none: [timer=Timer]
as before: [[], true]
later: [true, true, true]
