--TEST--
Epoll reports ReadHangUp to those who ask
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
foreach (['unix' => socket_pair(), 'unix, our data unread' => array_reverse(readable_pair()), 'tcp' => tcp_pair()] as $label => [$stream, $peer]) {
    watch($context, $stream, [Event::Read, Event::ReadHangUp], $label);
    fclose($peer);
    show('closed', ready_soon($context));
    fclose($stream);
}
?>
--EXPECT--
closed: [unix=Read+HangUp+ReadHangUp]
closed: [unix, our data unread=Read+Error+HangUp+ReadHangUp]
closed: [tcp=Read+ReadHangUp]
