--TEST--
Hot, compiled code sees the same classes and hooks
--EXTENSIONS--
opcache
sockets
--INI--
opcache.enable_cli=1
opcache.jit=tracing
opcache.jit_buffer_size=16M
opcache.jit_hot_loop=1
opcache.jit_hot_func=1
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless(ini_get('opcache.jit') !== false, 'needs a PHP built with the JIT');
?>
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, Event, Watcher};
use Time\Duration;

function one_round(Context $context, Event $event = Event::Read): bool
{
    [$socket, $peer] = socket_objects();
    $watcher = $context->add(SocketPollWeakHandle::create($socket), [$event]);
    socket_write($peer, 'x');
    $reported = $context->wait(Duration::fromSeconds(30)) === [$watcher] && $watcher->hasTriggered(Event::Read);
    socket_close($socket);
    return $reported && $watcher instanceof Watcher && !$watcher->isActive();
}

$context = new Context();
for ($round = $right = 0; $round < 300; $round++) {
    $right += one_round($context);
}
show('right', $right);
show('compiled', opcache_get_status()['jit']['on']);
?>
--EXPECT--
right: 300
compiled: true
