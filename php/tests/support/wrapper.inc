<?php
// A user wrapper around a real stream, which it reads, writes and hands out for polling.
final class Relay
{
    private static $next;
    public static array $writes = [];
    public static ?Closure $onCast = null;
    public static ?Closure $onClose = null;

    public $context;
    private $inner;

    public static function around($stream)
    {
        if (!in_array('relay', stream_get_wrappers())) {
            stream_wrapper_register('relay', self::class);
        }
        self::$next = $stream;
        return fopen('relay://', 'r+');
    }

    public function stream_open(): bool
    {
        [$this->inner, self::$next] = [self::$next, null];
        return true;
    }

    public function stream_cast()
    {
        self::$onCast?->__invoke();
        return $this->inner;
    }

    public function stream_read(int $count): string
    {
        return fread($this->inner, $count);
    }

    public function stream_write(string $data): int
    {
        self::$writes[] = strlen($data);
        return fwrite($this->inner, $data);
    }

    public function stream_eof(): bool
    {
        return false;
    }

    public function stream_close(): void
    {
        self::$onClose?->__invoke();
    }
}
