--TEST--
add() and wait() neither read a blocking TLS stream nor run its read filter
--EXTENSIONS--
openssl
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';
require __DIR__ . '/../support/tls.inc';

use Io\Poll\Context;

final class CountingFilter extends php_user_filter
{
    public static int $callCount = 0;

    public function filter($in, $out, &$consumed, bool $closing): int
    {
        self::$callCount++;
        while ($bucket = stream_bucket_make_writeable($in)) {
            $consumed += $bucket->datalen;
            stream_bucket_append($out, $bucket);
        }
        return PSFS_PASS_ON;
    }
}

stream_filter_register('counting', CountingFilter::class);
on_each_backend(function (Context $context) {
    [$stream, $peer] = tls_pair();
    stream_set_blocking($stream, true);
    stream_set_chunk_size($stream, 4);
    stream_filter_append($stream, 'counting', STREAM_FILTER_READ);
    fwrite($peer, 'abcdefgh');
    show('first chunk', fread($stream, 4));

    // The second chunk is in OpenSSL only.
    CountingFilter::$callCount = 0;
    watch($context, $stream);
    show('ready', [ready_now($context), ready_now($context)]);
    show('filter calls and unread bytes', [CountingFilter::$callCount, stream_get_meta_data($stream)['unread_bytes']]);
    show('second chunk', [fread($stream, 4), ready_now($context)]);
});
?>
--EXPECT--
first chunk: abcd
ready: [[stream=Read], [stream=Read]]
filter calls and unread bytes: [0, 0]
second chunk: [efgh, []]
