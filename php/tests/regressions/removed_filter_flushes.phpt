--TEST--
What a read filter lets go when it is removed makes the watcher ready
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\Context;

final class Hoarder extends php_user_filter
{
    private string $hoard = '';

    public function filter($in, $out, &$consumed, bool $closing): int
    {
        while ($bucket = stream_bucket_make_writeable($in)) {
            $this->hoard .= $bucket->data;
            $consumed += $bucket->datalen;
        }
        if (!$closing) {
            return PSFS_FEED_ME;
        }
        stream_bucket_append($out, stream_bucket_new($this->stream, $this->hoard));
        return PSFS_PASS_ON;
    }
}

stream_filter_register('hoarder', Hoarder::class);
[$stream, $peer] = readable_pair();
$filter = stream_filter_append($stream, 'hoarder', STREAM_FILTER_READ);
watch($context = new Context(), $stream);
show('held', [fread($stream, 1), ready_now($context)]);
stream_filter_remove($filter);
show('let go', [ready_now($context), fread($stream, 1), ready_now($context)]);
?>
--EXPECT--
held: [, []]
let go: [[stream=Read], x, []]
