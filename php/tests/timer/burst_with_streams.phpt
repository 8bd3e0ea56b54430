--TEST--
A wait without a limit returns a sudden burst whole: each watcher once, timers first and in order
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event, NotifyHandle, TimerHandle};
use Time\Duration;

foreach ([0, 100, 3000] as $timerCount) {
    on_each_backend(function (Context $context) use ($timerCount) {
        $expected = [];
        for ($index = 0; $index < 300; $index++) {
            $pairs[] = [$stream, $peer] = socket_pair();
            fwrite($peer, 'ab');
            if ($index % 3 === 0) {
                fread($stream, 1); // The other byte is now in PHP's buffer only.
            }
            watch($context, $stream, [Event::Read, Event::Write, ...($index % 2 ? [Event::OneShot] : [])], "stream $index");
            // A one-shot watcher can be disarmed by its buffer before the kernel is polled.
            $expected[] = "stream $index=Read" . ($index % 6 === 3 ? '' : '+Write');
        }
        $context->add($notify = new NotifyHandle(), [Event::Notify], 'notify');
        $notify->notify();
        $expected[] = 'notify=Notify';
        $timerIndexes = [];
        for ($index = 0; $index < $timerCount; $index++) {
            $context->add(new TimerHandle(Duration::fromNanoseconds(1), periodic: $index === 0), [Event::Timer], $timerIndexes[] = $index);
        }

        $timers = $context->wait();
        $others = summarize(array_splice($timers, $timerCount));
        $complete = count($others) === count($expected)
            && array_filter($expected, fn($line) => !in_array($line, $others) && !in_array("$line+Write", $others)) === [];
        show("$timerCount timers", [array_map(fn($watcher) => $watcher->getData(), $timers) === $timerIndexes, $complete]);
    });
}
?>
--EXPECT--
0 timers: [true, true]
100 timers: [true, true]
3000 timers: [true, true]
