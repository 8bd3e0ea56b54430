--TEST--
A long chain of closes, each set off by the one before, comes to an end
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\Context;

$context = new Context();
$previous = null;
for ($count = 0; $count < 200; $count++) {
    $stream = socket_pair()[0];
    watch_weakly($context, $stream, $previous);
    $previous = $stream;
}
show('watched', count(ready_now($context)));
unset($stream, $previous);
show('after the first close', count(ready_now($context)));
?>
--EXPECT--
watched: 200
after the first close: 0
