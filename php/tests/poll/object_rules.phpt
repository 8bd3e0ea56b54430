--TEST--
Contexts, watchers and handles cannot be copied, serialized, extended or built twice
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event, Watcher};

[$stream, $peer] = socket_pair();
[$context, $other] = [new Context(), new Context()];
$watcher = watch($context, $stream);
$twin = watch($other, $peer, [Event::Write]);

foreach ([[$context, $other], [$watcher, $twin], [$watcher->getHandle(), $twin->getHandle()]] as [$object, $second]) {
    $class = $object::class;
    attempt('clone', fn() => clone $object);
    attempt('serialize', fn() => serialize($object));
    attempt('unserialize', fn() => unserialize(sprintf('O:%d:"%s":0:{}', strlen($class), $class)));
    attempt('property', fn() => $object->extra = 1);
    attempt('no constructor', fn() => (new ReflectionClass($class))->newInstanceWithoutConstructor());
    show('equal', $object == $second);
    print_r($object);
}

attempt('context again', fn() => $context->__construct());
attempt('handle again', fn() => $watcher->getHandle()->__construct($peer));
show('same stream', $watcher->getHandle()->getStream() === $stream);
attempt('new watcher', fn() => new Watcher());
attempt('its body', fn() => (new ReflectionMethod(Watcher::class, '__construct'))->invoke($watcher));
?>
--EXPECT--
clone: Error: Trying to clone an uncloneable object of class Io\Poll\Context
serialize: Exception: Serialization of 'Io\Poll\Context' is not allowed
unserialize: Exception: Unserialization of 'Io\Poll\Context' is not allowed
property: Error: Cannot create dynamic property Io\Poll\Context::$extra
no constructor: ReflectionException: Class Io\Poll\Context is an internal class marked as final that cannot be instantiated without invoking its constructor
equal: true
Io\Poll\Context Object
(
)
clone: Error: Trying to clone an uncloneable object of class Io\Poll\Watcher
serialize: Exception: Serialization of 'Io\Poll\Watcher' is not allowed
unserialize: Exception: Unserialization of 'Io\Poll\Watcher' is not allowed
property: Error: Cannot create dynamic property Io\Poll\Watcher::$extra
no constructor: ReflectionException: Class Io\Poll\Watcher is an internal class marked as final that cannot be instantiated without invoking its constructor
equal: true
Io\Poll\Watcher Object
(
)
clone: Error: Trying to clone an uncloneable object of class StreamPollHandle
serialize: Exception: Serialization of 'StreamPollHandle' is not allowed
unserialize: Exception: Unserialization of 'StreamPollHandle' is not allowed
property: Error: Cannot create dynamic property StreamPollHandle::$extra
no constructor: ReflectionException: Class StreamPollHandle is an internal class marked as final that cannot be instantiated without invoking its constructor
equal: true
StreamPollHandle Object
(
)
context again: Error: Io\Poll\Context object is already constructed
handle again: Error: StreamPollHandle object is already constructed
same stream: true
new watcher: Error: Call to private Io\Poll\Watcher::__construct() from global scope
its body: Error: Cannot directly construct Watcher, use Context::add
