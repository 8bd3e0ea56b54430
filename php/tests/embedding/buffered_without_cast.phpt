--TEST--
Buffered input wakes an external loop that holds the context's file descriptor and never casts
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_linux();
?>
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';
require __DIR__ . '/../support/wrapper.inc';

use Io\Poll\{Backend, Context};

// Duplicates of this process's epoll instances, which stream_select() polls without the extension.
function duplicate_epoll_fds(): array
{
    $paths = array_filter(glob('/proc/self/fd/*'), fn($path) => @readlink($path) === 'anon_inode:[eventpoll]');
    return array_map(fn($path) => fopen('php://fd/' . basename($path), 'r'), $paths);
}

function is_any_readable(array $streams): bool
{
    return stream_select($streams, $none, $none, 0) > 0;
}

foreach (['socket' => fn($stream) => $stream, 'wrapper' => Relay::around(...)] as $kind => $wrap) {
    $context = new Context(Backend::Epoll);
    $context->getStream();
    [$inner, $peer] = socket_pair();
    watch($context, $stream = $wrap($inner));
    $epollFds = duplicate_epoll_fds();
    ready_now($context);
    $results = [is_any_readable($epollFds)];

    fwrite($peer, "one\ntwo\n");
    fgets($stream);
    $results[] = wait_until(fn() => is_any_readable($epollFds));
    $results[] = ready_now($context);

    fgets($stream);
    show($kind, [...$results, ready_now($context), is_any_readable($epollFds)]);
    unset($context, $epollFds);
}
?>
--EXPECT--
socket: [false, true, [stream=Read], [], false]
wrapper: [false, true, [stream=Read], [], false]
