--TEST--
The handler of a watched real-time signal is known at once, and takes over however the handle ends
--EXTENSIONS--
pcntl
posix
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless(defined('SIGRTMAX'), 'needs real-time signals');
?>
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\SignalHandle;

const SIGNAL = SIGRTMIN + 1;

function announce()
{
    echo "handler\n";
}

function is_handler($expected)
{
    try {
        return pcntl_signal_get_handler(SIGNAL) === $expected;
    } catch (ValueError) {
        return PHP_VERSION_ID < 80400; // which tells only of the first 32
    }
}

$last = [new SignalHandle([SIGNAL])];
foreach ([SIG_DFL, SIG_IGN, 'announce'] as $handler) {
    pcntl_signal(SIGNAL, $handler);
    show('set', is_handler($handler));
}
try {
    pcntl_signal(SIGNAL, 'no such function');
} catch (TypeError) {
    show('after a refusal', is_handler('announce'));
}

raise(SIGNAL, SIGNAL);
try {
    (function () use (&$last) {
        $local = array_pop($last);
        throw new Exception('thrown');
    })();
} catch (Exception $exception) {
    echo $exception->getMessage(), "\n";
}
pcntl_signal_dispatch();
show('in the end', is_handler('announce'));

foreach ([SIG_IGN, SIG_DFL] as $handler) {
    $handle = new SignalHandle([SIGNAL]);
    pcntl_signal(SIGNAL, $handler);
    raise(SIGNAL);
    unset($handle);
    pcntl_signal_dispatch();
    show('dropped', is_handler($handler));
}

$handle = new SignalHandle([SIGNAL]);
pcntl_signal(SIGNAL, fn() => $handle);
?>
--EXPECT--
set: true
set: true
set: true
after a refusal: true
thrown
handler
handler
in the end: true
dropped: true
dropped: true
