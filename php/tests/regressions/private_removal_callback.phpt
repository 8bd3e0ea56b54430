--TEST--
A private method that was callable at onWatcherRemoved() is called from any scope
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\Context;

final class Owner
{
    public function __construct(Context $context)
    {
        $context->onWatcherRemoved([$this, 'removed']);
    }

    private function removed($watcher): void
    {
        show('removed', $watcher->getData());
    }
}

new Owner($context = new Context());
[$stream, $peer] = socket_pair();
watch($context, $stream);
fclose($stream);
ready_now($context);
?>
--EXPECT--
removed: stream
