--TEST--
A watcher whose handle left its descriptor gives way to the number's new owner
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event};

final class Movable
{
    public $context;
    public static $inner;

    public function stream_open(): bool
    {
        return true;
    }

    public function stream_cast()
    {
        return self::$inner;
    }
}

stream_wrapper_register('movable', Movable::class);

on_each_backend(function (Context $context) {
    [$first, $peer] = readable_pair();
    Movable::$inner = $first;
    $old = watch($context, fopen('movable://', 'r'), [Event::Read], 'old');
    Movable::$inner = $peer;
    attempt('add', fn() => watch($context, $first, [Event::Read], 'new'));
    show('old', $old->isActive());
    show('ready', ready_now($context));
});
?>
--EXPECT--
add: Io\Poll\Watcher
old: false
ready: [new=Read]
