--TEST--
An extension invalidates the handle behind an object
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless(extension_loaded('io_poll_user'), 'needs the extension in c-api/extension');
?>
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event, NotifyHandle, TimerHandle};
use Time\Duration;

[$stream, $peer] = readable_pair();
$contexts = [new Context(), new Context()];
foreach ([[new StreamPollHandle($stream), Event::Read], [new NotifyHandle(), Event::Notify]] as [$handle, $event]) {
    $watchers = array_map(fn($context) => $context->add($handle, [$event]), $contexts);
    show($handle::class, [user_invalidate($handle), $watchers[0]->isActive(), $watchers[1]->isActive()]);
    attempt('again', fn() => $contexts[0]->add($handle, [$event]));
}
show('without one', [user_invalidate(new stdClass()), user_invalidate(new TimerHandle(Duration::fromSeconds(1)))]);
?>
--EXPECT--
StreamPollHandle: [true, false, false]
again: Io\Poll\InvalidHandleException: Invalid handle for polling
Io\Poll\NotifyHandle: [true, false, false]
again: Io\Poll\InvalidHandleException: Invalid handle for polling
without one: [false, false]
