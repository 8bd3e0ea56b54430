--TEST--
An edge-triggered watcher reports each change once
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_without_epoll();
?>
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Backend, Context, Event};

$context = new Context(Backend::Epoll);
[$stream, $peer] = readable_pair();
$twice = fn() => [ready_now($context), ready_now($context)];
$events = [Event::Read, Event::EdgeTriggered];

$watcher = watch($context, $stream, $events);
show('ready when added', $twice());
fwrite($peer, 'y');
show('more data', $twice());
$watcher->modifyEvents($events);
show('modified', $twice());
$watcher->remove();
$watcher = watch($context, $stream, $events);
show('added again', $twice());
$watcher->modifyEvents([Event::Read]);
show('level', $twice());
?>
--EXPECT--
ready when added: [[stream=Read], []]
more data: [[stream=Read], []]
modified: [[stream=Read], []]
added again: [[stream=Read], []]
level: [[stream=Read], [stream=Read]]
