--TEST--
Timer identifiers increase and stay valid while the callback table grows
--FILE--
<?php
require __DIR__ . '/../support/autoload.inc';

mt_srand(1);
$loop = new PhpPoll\Driver\WorkermanLoop();
$activeIds = $cancelledIds = [];
$lastId = $errorCount = 0;
// Most timers are cancelled, so the identifiers wrap around the table many times as it grows.
for ($step = 0; $step < 100_000; $step++) {
    $id = $loop->delay(600, fn() => null);
    $errorCount += (int) ($id <= $lastId);
    $activeIds[] = $lastId = $id;
    if (mt_rand(0, 9) > 0) {
        $index = mt_rand(0, count($activeIds) - 1);
        $errorCount += (int) !$loop->offDelay($cancelledIds[] = $activeIds[$index]);
        $activeIds[$index] = end($activeIds);
        array_pop($activeIds);
    }
}
print_result('errors', fn() => $errorCount);
print_result('cancelled twice', fn() => count(array_filter($cancelledIds, $loop->offDelay(...))));
$cancelCount = intdiv(count($activeIds), 2);
print_result('found', fn() => count(array_filter(array_slice($activeIds, 0, $cancelCount), $loop->offDelay(...))) === $cancelCount);
print_result('counted', fn() => $loop->getTimerCount() === count($activeIds) - $cancelCount);
$loop->deleteAllTimer();
print_result('after deleteAllTimer()', $loop->getTimerCount(...));
?>
--EXPECT--
errors: 0
cancelled twice: 0
found: true
counted: true
after deleteAllTimer(): 0
