--TEST--
Any callable will do, also one that is private or goes through __call()
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, Watcher};

final class Listener
{
    public function attach(Context $context): void
    {
        $context->onWatcherRemoved([$this, 'secret']);
    }

    private function secret(Watcher $watcher): void
    {
        show('private', $watcher->getData());
    }

    public function __invoke(Watcher $watcher): void
    {
        show('invoked', $watcher->getData());
    }
}

final class Magic
{
    public function __call(string $name, array $arguments): void
    {
        show($name, $arguments[0]->getData());
    }

    public static function __callStatic(string $name, array $arguments): void
    {
        show($name, $arguments[0]->getData());
    }
}

$context = new Context();
(new Listener())->attach($context);
lose($context, 'a');
ready_now($context);
foreach ([new Listener(), [new Magic(), 'method'], 'Magic::function'] as $callback) {
    $context->onWatcherRemoved($callback);
    lose($context, 'a', 'b');
    ready_now($context);
}
attempt('not callable', fn() => $context->onWatcherRemoved('missing'));
$context->onWatcherRemoved([new Magic(), 'neverCalled']);
?>
--EXPECTF--
private: a
invoked: a
invoked: b
method: a
method: b
function: a
function: b
not callable: TypeError: Io\Poll\Context::onWatcherRemoved(): Argument #1 ($callback) must be a valid callback or null, %s
