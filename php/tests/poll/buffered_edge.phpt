--TEST--
An edge-triggered watcher ignores the read buffer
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
[$stream, $peer] = socket_pair();
fwrite($peer, "one\ntwo\n");
fgets($stream);
watch($context, $stream, [Event::Read, Event::EdgeTriggered]);
show('sleeps', sleeps($context));
?>
--EXPECT--
sleeps: true
