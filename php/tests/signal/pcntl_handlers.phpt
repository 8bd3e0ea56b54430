--TEST--
pcntl_signal() neither unblocks a watched signal nor takes or drops a delivery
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

pcntl_async_signals(true);
$handler = fn() => print "handler\n";
watch_handle($context = new Context(), $handle = new SignalHandle([SIGUSR1]));
foreach (['a handler' => $handler, 'SIG_DFL' => SIG_DFL, 'SIG_IGN' => SIG_IGN] as $name => $disposition) {
    raise(SIGUSR1);
    $set = pcntl_signal(SIGUSR1, $disposition) && pcntl_signal_get_handler(SIGUSR1) === $disposition;
    show("$name, pending", [$set, blocked(), ready_now($context), delivered($handle)]);
    raise(SIGUSR1);
    show("$name, sent later", [ready_now($context), delivered($handle)]);
}
pcntl_signal(SIGUSR1, $handler);
unset($context, $handle);
raise(SIGUSR1);
echo "done\n";
?>
--EXPECT--
a handler, pending: [true, [SIGUSR1], [handle=Signal], [SIGUSR1]]
a handler, sent later: [[handle=Signal], [SIGUSR1]]
SIG_DFL, pending: [true, [SIGUSR1], [handle=Signal], [SIGUSR1]]
SIG_DFL, sent later: [[handle=Signal], [SIGUSR1]]
SIG_IGN, pending: [true, [SIGUSR1], [handle=Signal], [SIGUSR1]]
SIG_IGN, sent later: [[handle=Signal], [SIGUSR1]]
handler
done
