--TEST--
A user wrapper is polled through the stream that stream_cast() returns
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\Context;

class Opaque
{
    public $context;

    public function stream_open(): bool
    {
        return true;
    }
}

final class Castable extends Opaque
{
    public static $inner;
    public static array $casts;

    public function stream_cast(int $as)
    {
        self::$casts[$as] = $as;
        return self::$inner;
    }
}

stream_wrapper_register('opaque', Opaque::class);
stream_wrapper_register('castable', Castable::class);

on_each_backend(function (Context $context) {
    [Castable::$inner, $peer] = socket_pair();
    Castable::$casts = [];
    $stream = fopen('castable://', 'r');
    $watcher = watch($context, $stream);
    show('cast for select', Castable::$casts === [STREAM_CAST_FOR_SELECT => 3]);
    show('idle', ready_now($context));
    fwrite($peer, 'x');
    show('written', ready_now($context));
    attempt('the inner stream', fn() => watch($context, Castable::$inner));
    fclose($stream);
    show('closed', [$watcher->isActive(), ready_now($context)]);

    attempt('no stream_cast', fn() => watch($context, fopen('opaque://', 'r')));
});
?>
--EXPECTF--
cast for select: true
idle: []
written: [stream=Read]
the inner stream: Io\Poll\HandleAlreadyWatchedException: Handle already added
closed: [false, []]

Warning: Io\Poll\Context::add(): Opaque::stream_cast is not implemented! in %s on line %d

Warning: Io\Poll\Context::add(): Cannot represent a stream of type user-space as a pollable descriptor in %s on line %d
no stream_cast: Io\Poll\InvalidHandleException: Invalid handle for polling
