--TEST--
Timers need no descriptors, and their memory comes back
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_linux();
?>
--FILE--
<?php
require __DIR__ . '/../support/system.inc';

use Io\Poll\{Context, TimerHandle};

$context = new Context();
$handle = new TimerHandle(ms(0));
$round = function () use ($context, $handle) {
    $before = descriptors();
    $watchers = array_map(fn($number) => watch_handle($context, $handle, $number), range(1, 10_000));
    $fine = descriptors() === $before && $context->wait() === $watchers;
    array_map(fn($watcher) => $watcher->remove(), $watchers);
    return $fine;
};
show('all in one result, in order', $round() && $round());
$memory = memory_get_usage();
$round();
show('growth', max(0, memory_get_usage() - $memory));
?>
--EXPECT--
all in one result, in order: true
growth: 0
