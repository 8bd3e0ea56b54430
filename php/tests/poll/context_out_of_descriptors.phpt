--TEST--
A context that gets no descriptor says why, and a later one works
--EXTENSIONS--
posix
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_without_epoll();
?>
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Backend, Context};

$limits = posix_getrlimit();
posix_setrlimit(POSIX_RLIMIT_NOFILE, 64, (int) $limits['hard openfiles']);
for ($hoard = []; $file = @fopen('/dev/null', 'r'); $hoard[] = $file);

attempt('exhausted', fn() => new Context(Backend::Epoll));
$hoard = [];
attempt('afterwards', fn() => ready_now(new Context(Backend::Epoll)));
?>
--EXPECT--
exhausted: Io\Poll\FailedContextInitializationException(9): Failed to initialize polling context
afterwards: []
