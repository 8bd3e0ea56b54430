--TEST--
stream_cast() of a watched wrapper may throw, or change the context, during another add()
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Backend, Context, Event};

final class ScriptedWrapper
{
    public static Closure $cast;
    public $context;

    public function stream_open(): bool
    {
        return true;
    }

    public function stream_cast()
    {
        return (self::$cast)();
    }
}

function watch_wrapper(Context $context, $inner): Io\Poll\Watcher
{
    ScriptedWrapper::$cast = fn() => $inner;
    return watch($context, fopen('scripted://', 'r'), [Event::Write], 'wrapper');
}

stream_wrapper_register('scripted', ScriptedWrapper::class);
on_each_backend(function (Context $context, Backend $backend) {
    [$first, $second] = socket_pair();
    $existing = watch_wrapper($context, $first);
    ScriptedWrapper::$cast = fn() => throw new LogicException('from stream_cast');
    attempt('add the inner stream', fn() => watch($context, $first));
    attempt('add the wrapper elsewhere', fn() => (new Context($backend))->add($existing->getHandle(), [Event::Write]));
    show('after the exceptions', ready_now($context));

    ScriptedWrapper::$cast = function () use (&$existing, $first) {
        $existing->remove();
        $existing = null;
        return $first;
    };
    $direct = watch($context, $first, [Event::Write], 'direct');
    show('removes its watcher', ready_now($context));
    $direct->remove();

    $existing = watch_wrapper($context, $first);
    ScriptedWrapper::$cast = function () use ($context, $existing, $first, $second, &$replacement) {
        $existing->remove();
        $replacement = watch_wrapper($context, $first);
        ScriptedWrapper::$cast = fn() => $second;
        return $second;
    };
    $direct = watch($context, $first, [Event::Write], 'direct');
    show('adds a wrapper that moves too', [$replacement->isActive(), ready_now($context)]);
    $direct->remove();

    watch_wrapper($context, $first);
    ScriptedWrapper::$cast = fn() => fclose($first) ? $second : false;
    attempt('closes the added stream', fn() => watch($context, $first));
    show('nothing is watched', ready_now($context));

    [$wrappers, $castCount] = [[fopen('scripted://', 'r'), fopen('scripted://', 'r')], 0];
    ScriptedWrapper::$cast = function () use ($wrappers, &$castCount) {
        return $wrappers[++$castCount % 2];
    };
    attempt('endless cycle', fn() => @watch($context, $wrappers[0]));
});
?>
--EXPECT--
add the inner stream: LogicException: from stream_cast
add the wrapper elsewhere: LogicException: from stream_cast
after the exceptions: [wrapper=Write]
removes its watcher: [direct=Write]
adds a wrapper that moves too: [false, [direct=Write]]
closes the added stream: Io\Poll\InvalidHandleException: Invalid handle for polling
nothing is watched: []
endless cycle: Io\Poll\InvalidHandleException: Invalid handle for polling
