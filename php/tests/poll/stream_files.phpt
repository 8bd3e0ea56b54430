--TEST--
Epoll refuses files, and Poll finds them always ready
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless(PHP_OS_FAMILY === 'Linux', 'describes Linux');
?>
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    foreach (['file' => __FILE__, 'null' => '/dev/null', 'temp' => 'php://temp', 'data' => 'data:,x'] as $label => $path) {
        attempt($label, function () use ($context, $path) {
            $watcher = watch($context, fopen($path, 'r'), [Event::Read, Event::Write]);
            $ready = ready_now($context);
            $watcher->remove();
            return $ready;
        });
    }
    [$stream, $peer] = readable_pair();
    watch($context, $stream);
    show('the context works on', ready_now($context));
});
?>
--EXPECT--
[Poll]
file: [stream=Read+Write]
null: [stream=Read+Write]
temp: [stream=Read+Write]
data: [stream=Read+Write]
the context works on: [stream=Read]
[Epoll]
file: Io\Poll\FailedHandleAddException(11): Failed to add handle
null: Io\Poll\FailedHandleAddException(11): Failed to add handle
temp: Io\Poll\FailedHandleAddException(11): Failed to add handle
data: Io\Poll\FailedHandleAddException(11): Failed to add handle
the context works on: [stream=Read]
