--TEST--
Data that a filter lets go of when it is removed is reported
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\Context;

final class Hoard extends php_user_filter
{
    private string $held = '';

    public function filter($in, $out, &$consumed, bool $closing): int
    {
        while ($bucket = stream_bucket_make_writeable($in)) {
            $this->held .= $bucket->data;
            $consumed += $bucket->datalen;
        }
        if (!$closing) {
            return PSFS_FEED_ME;
        }
        stream_bucket_append($out, stream_bucket_new($this->stream, $this->held));
        return PSFS_PASS_ON;
    }
}

stream_filter_register('hoard', Hoard::class);
on_each_backend(function (Context $context) {
    [$stream, $peer] = readable_pair();
    $filter = stream_filter_append($stream, 'hoard', STREAM_FILTER_READ);
    watch($context, $stream);
    show('held back', [fread($stream, 1) === '', ready_now($context)]);
    stream_filter_remove($filter);
    show('removed', [ready_now($context), fread($stream, 1), ready_now($context)]);
});
?>
--EXPECT--
held back: [true, []]
removed: [[stream=Read], x, []]
