--TEST--
No descriptor of a context or handle reaches a program, or outlives its object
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

use Io\Poll\{Backend, Context, NotifyHandle, ProcessHandle, SignalHandle, TimerHandle};

$inherited = fn() => shell_exec('exec ls /proc/self/fd');
$use = function (Context $context) use ($inherited) {
    foreach ([new NotifyHandle(), new SignalHandle([SIGUSR1]), new ProcessHandle(getmypid()), new TimerHandle(ms(60_000))] as $handle) {
        watch_handle($context, $handle);
    }
    if ($context->getBackend() === Backend::Epoll) {
        $context->getStream();
    }
    $context->wait(ms(1));
    return $inherited();
};
[$before, $own] = [$inherited(), descriptors()];
on_each_backend(fn(Context $context) => show('inherited as before', $use($context) === $before));
show('left open', array_diff_assoc(descriptors(), $own));
?>
--EXPECT--
inherited as before: true
left open: []
