--TEST--
A SignalHandle sorts its signals, and refuses those that it cannot or must not take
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

use Io\Poll\SignalHandle;

show('sorted', signal_names((new SignalHandle(['a' => SIGTERM, SIGHUP, SIGTERM]))->getSignals()));
$lists = [
    'empty' => [], 'a string' => ['15'], 'a float' => [15.0], 'zero' => [0], 'negative' => [-1], 'too high' => [SIGRTMAX + 1],
    'wraps to a signal' => [PHP_INT_MIN + SIGHUP], 'reserved' => [32], 'first fault wins' => [SIGHUP, SIGKILL, 'x'],
];
foreach ($lists as $name => $signals) {
    attempt($name, fn() => new SignalHandle($signals));
}
foreach (['SIGSTOP', 'SIGSEGV', 'SIGBUS', 'SIGFPE', 'SIGILL'] as $name) {
    attempt($name, fn() => new SignalHandle([constant($name)]));
}
attempt('again', fn() => (new SignalHandle([SIGHUP]))->__construct([SIGINT]));
show('left blocked', blocked());
?>
--EXPECTF--
sorted: [SIGHUP, SIGTERM]
empty: ValueError: Io\Poll\SignalHandle::__construct(): Argument #1 ($signals) must not be empty
a string: TypeError: %s ($signals) signals must be of type int, string given
a float: TypeError: %s ($signals) signals must be of type int, float given
zero: ValueError: %s ($signals) signals must be between 1 and 64
negative: ValueError: %s ($signals) signals must be between 1 and 64
too high: ValueError: %s ($signals) signals must be between 1 and 64
wraps to a signal: ValueError: %s ($signals) signals must be between 1 and 64
reserved: ValueError: %s ($signals) must not contain signal 32, which is reserved
first fault wins: ValueError: %s ($signals) must not contain signal 9, which cannot be blocked
SIGSTOP: ValueError: %s ($signals) must not contain signal %d, which cannot be blocked
SIGSEGV: ValueError: %s ($signals) must not contain signal %d, which cannot be blocked
SIGBUS: ValueError: %s ($signals) must not contain signal %d, which cannot be blocked
SIGFPE: ValueError: %s ($signals) must not contain signal %d, which cannot be blocked
SIGILL: ValueError: %s ($signals) must not contain signal %d, which cannot be blocked
again: Error: Io\Poll\SignalHandle object is already constructed
left blocked: []
