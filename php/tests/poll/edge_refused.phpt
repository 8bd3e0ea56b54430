--TEST--
Poll refuses edge triggering, and the refusal changes nothing
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Backend, Context, Event};

$context = new Context(Backend::Poll);
[$stream, $peer] = readable_pair();
$events = [Event::Write, Event::EdgeTriggered];

attempt('add', fn() => watch($context, $stream, $events));
$watcher = watch($context, $stream);
attempt('modify', fn() => $watcher->modify($events, 'lost'));
attempt('modifyEvents', fn() => $watcher->modifyEvents($events));
show('unchanged', [$watcher->getWatchedEvents(), ready_now($context)]);
?>
--EXPECT--
add: Io\Poll\FailedHandleAddException(11): Failed to add handle
modify: Io\Poll\FailedWatcherModificationException(11): Failed to modify watcher in polling system
modifyEvents: Io\Poll\FailedWatcherModificationException(11): Failed to modify watcher in polling system
unchanged: [[Read], [stream=Read]]
