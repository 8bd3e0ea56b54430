--TEST--
A wrapper's stream_cast() may close its own stream, answer with a temporary, or go in a circle
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\Context;

final class Scripted
{
    public $context;
    public static Closure $cast;

    public function stream_open(): bool
    {
        return true;
    }

    public function stream_cast()
    {
        return (self::$cast)();
    }
}

stream_wrapper_register('scripted', Scripted::class);
set_error_handler(fn() => true);
[$socket, $peer] = readable_pair();
$context = new Context();

$stream = fopen('scripted://', 'r');
Scripted::$cast = fn() => fclose($stream) ? $socket : false;
attempt('closes itself', fn() => watch($context, $stream));

[$first, $second] = [fopen('scripted://', 'r'), fopen('scripted://', 'r')];
Scripted::$cast = fn() => socket_pair()[0];
attempt('temporary', fn() => watch($context, $first));

$answers = [$second, $first, $socket];
Scripted::$cast = function () use (&$answers) {
    return array_shift($answers);
};
attempt('circle', fn() => watch($context, $first));

Scripted::$cast = fn() => throw new LogicException('from the wrapper');
attempt('throws', fn() => watch($context, $first));
show('nothing was added', ready_now($context));
?>
--EXPECT--
closes itself: Io\Poll\InvalidHandleException: Invalid handle for polling
temporary: Io\Poll\InvalidHandleException: Invalid handle for polling
circle: Io\Poll\InvalidHandleException: Invalid handle for polling
throws: LogicException: from the wrapper
nothing was added: []
