--TEST--
Input that a user filter passes on after a wait() has run is reported
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\Context;

class SuspendingFilter extends php_user_filter
{
    public function filter($in, $out, &$consumed, $closing): int
    {
        if (Fiber::getCurrent()) {
            Fiber::suspend();
        }
        while ($bucket = stream_bucket_make_writeable($in)) {
            stream_bucket_append($out, $bucket);
        }
        return PSFS_PASS_ON;
    }
}

stream_filter_register('suspending', SuspendingFilter::class);

on_each_backend(function (Context $context) {
    [$stream, $peer] = socket_pair();
    stream_filter_append($stream, 'suspending', STREAM_FILTER_READ);
    watch($context, $stream);
    fwrite($peer, "one\ntwo\n");

    $fiber = new Fiber(fn() => show('first read', fread($stream, 3)));
    $fiber->start();
    show('while the filter is suspended', ready_now($context));
    $fiber->resume();
    show('after the filter has returned', ready_now($context));
    show('second read', strlen(fread($stream, 5)));
    show('with an empty buffer', ready_now($context));
});
?>
--EXPECT--
while the filter is suspended: []
first read: one
after the filter has returned: [stream=Read]
second read: 5
with an empty buffer: []
