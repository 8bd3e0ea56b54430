--TEST--
The callback may drop the last reference to its own context
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, Watcher};

$context = new Context();
$context->onWatcherRemoved(function (Watcher $watcher) {
    $GLOBALS['context'] = null;
    gc_collect_cycles();
    echo $watcher->getData(), "\n";
});
$timer = watch_timer($context, 0);
lose($context, 'a', 'b');
show('result', data_of($context->wait()));
show('active', $timer->isActive());
?>
--EXPECT--
a
b
result: [timer]
active: false
