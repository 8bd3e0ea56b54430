--TEST--
Contexts give their descriptors back
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless(PHP_OS_FAMILY === 'Linux', 'describes Linux');
?>
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Backend, Context};

$open = fn() => count(scandir('/proc/self/fd'));
on_each_backend(function (Context $context, Backend $backend) use ($open) {
    [$stream, $peer] = readable_pair();
    ready_now($context);
    $before = $open();
    for ($round = 0; $round < 100; $round++) {
        $other = new Context($backend);
        watch($other, $stream);
        ready_now($other);
        unset($other);
    }
    show('leaked', $open() - $before);
});
?>
--EXPECT--
leaked: 0
