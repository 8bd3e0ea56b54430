--TEST--
pcntl_signal() loses none of a burst of real-time signals, and its handler takes over in the end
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
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, SignalHandle};

const SIGNAL = SIGRTMIN + 1;

function burst(int $count)
{
    raise(...array_fill(0, $count, SIGNAL));
}

/** Its end comes inside the pcntl_signal() that replaces it. */
class Burst
{
    public function __invoke() {}

    public function __destruct()
    {
        burst(200);
    }

    public static function set_private_handler()
    {
        pcntl_signal(SIGNAL, 'Burst::unseen');
    }

    private static function unseen() {}
}

$calls = 0;
$count = function () use (&$calls) {
    $calls++;
};
$context = new Context();
$watcher = watch_handle($context, $handle = new SignalHandle([SIGNAL]));
foreach ([
    'SIG_DFL' => fn() => pcntl_signal(SIGNAL, SIG_DFL),
    'SIG_IGN' => fn() => pcntl_signal(SIGNAL, SIG_IGN),
    'a private method' => Burst::set_private_handler(...),
    'coerced arguments' => fn() => pcntl_signal((string) SIGNAL, $count, 0),
] as $name => $replace) {
    pcntl_signal(SIGNAL, new Burst());
    burst(100);
    $replace();
    for ($deliveries = 0; ready_now($context);) {
        $deliveries += count($handle->getDelivered());
    }
    show($name, $deliveries);
}
$watcher->remove();
unset($watcher);

burst(3);
exec('true'); // which moves them from the kernel to the handle
burst(2);
new SignalHandle([SIGNAL]);
pcntl_signal_dispatch();
show('calls while a handle lives', $calls);
unset($handle);
pcntl_signal_dispatch();
show('calls after the last', $calls);

$handle = new SignalHandle([SIGNAL]);
pcntl_signal(SIGNAL, $count);
pcntl_sigprocmask(SIG_BLOCK, [SIGNAL]);
burst(200);
unset($handle);
$left = 200;
while (@pcntl_sigtimedwait([SIGNAL], $info, 0, 1) > 0) {
    $left--;
}
show('lost while the script blocks them', $left);
?>
--EXPECT--
SIG_DFL: 300
SIG_IGN: 300
a private method: 300
coerced arguments: 300
calls while a handle lives: 0
calls after the last: 5
lost while the script blocks them: 0
