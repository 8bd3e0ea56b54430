--TEST--
wait() checks its timeout and its limit
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_64_bit();
?>
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\Context;
use Time\Duration;

on_each_backend(function (Context $context) {
    $zero = Duration::fromSeconds(0);
    attempt('negative', fn() => $context->wait(Duration::fromNanoseconds(1)->negate()));
    attempt('both bad', fn() => $context->wait(Duration::fromSeconds(1)->negate(), 0));
    attempt('int', fn() => $context->wait(1));
    attempt('timeoutSeconds', fn() => $context->wait(timeoutSeconds: 1));
    foreach ([0, -1, 2 ** 31, 1, 100_000] as $maxEvents) {
        attempt("maxEvents $maxEvents", fn() => $context->wait($zero, $maxEvents));
    }
});
?>
--EXPECT--
negative: ValueError: Io\Poll\Context::wait(): Argument #1 ($timeout) must not be negative
both bad: ValueError: Io\Poll\Context::wait(): Argument #1 ($timeout) must not be negative
int: TypeError: Io\Poll\Context::wait(): Argument #1 ($timeout) must be of type ?Time\Duration, int given
timeoutSeconds: Error: Unknown named parameter $timeoutSeconds
maxEvents 0: ValueError: Io\Poll\Context::wait(): Argument #2 ($maxEvents) must be greater than 0
maxEvents -1: ValueError: Io\Poll\Context::wait(): Argument #2 ($maxEvents) must be greater than 0
maxEvents 2147483648: ValueError: Io\Poll\Context::wait(): Argument #2 ($maxEvents) must be less than or equal to 2147483647
maxEvents 1: []
maxEvents 100000: []
