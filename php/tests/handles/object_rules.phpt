--TEST--
No handle can be copied, serialized, given properties or made without its constructor
--EXTENSIONS--
sockets
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, ContextHandle, NotifyHandle, ProcessHandle, SignalHandle, TimerHandle};

[$socket] = socket_objects();
$handles = [
    new TimerHandle(ms(1)), new NotifyHandle(), new SignalHandle([1]), new ProcessHandle(getmypid()), new ContextHandle(new Context()),
    StreamPollWeakHandle::create(STDERR), new SocketPollHandle($socket), SocketPollWeakHandle::create($socket),
];
$outputs = [];
foreach ($handles as $handle) {
    $class = $handle::class;
    ob_start();
    attempt('clone', fn() => clone $handle);
    attempt('serialize', fn() => serialize($handle));
    attempt('unserialize', fn() => unserialize(sprintf('O:%d:"%s":0:{}', strlen($class), $class)));
    attempt('property', fn() => $handle->extra = 1);
    attempt('no constructor', fn() => (new ReflectionClass($class))->newInstanceWithoutConstructor());
    show('properties', (array) $handle);
    $outputs[] = str_replace($class, 'X', ob_get_clean());
}
echo implode(array_unique($outputs));
?>
--EXPECT--
clone: Error: Trying to clone an uncloneable object of class X
serialize: Exception: Serialization of 'X' is not allowed
unserialize: Exception: Unserialization of 'X' is not allowed
property: Error: Cannot create dynamic property X::$extra
no constructor: ReflectionException: Class X is an internal class marked as final that cannot be instantiated without invoking its constructor
properties: []
