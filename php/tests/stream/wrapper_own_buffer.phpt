--TEST--
Input that a user wrapper produces without reading its inner stream is reported from PHP's buffer
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\Context;

final class PrefetchedWrapper
{
    public static $inner;
    public $context;
    private array $messages = ["one\ntwo\n"];

    public function stream_open(): bool
    {
        return true;
    }

    public function stream_cast()
    {
        return self::$inner;
    }

    public function stream_read(): string
    {
        return array_shift($this->messages) ?? '';
    }

    public function stream_eof(): bool
    {
        return false;
    }
}

stream_wrapper_register('prefetched', PrefetchedWrapper::class);
on_each_backend(function (Context $context) {
    [PrefetchedWrapper::$inner, $peer] = socket_pair();
    watch($context, $stream = fopen('prefetched://', 'r'));
    show('ready', [ready_now($context), trim(fgets($stream)), ready_now($context), trim(fgets($stream)), ready_now($context)]);
});
?>
--EXPECT--
ready: [[], one, [stream=Read], two, []]
