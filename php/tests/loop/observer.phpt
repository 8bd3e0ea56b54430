--TEST--
An observer sees the start, the end and the result of each stream listener
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless(extension_loaded('io_poll_user'), 'needs the extension in c-api/extension');
?>
--ENV--
OBSERVED_FUNCTION=observed_listener
--FILE--
<?php
require __DIR__ . '/../support/loop.inc';

function observed_listener($stream): array
{
    static $callCount = 0;
    if (++$callCount < 2) {
        return [$stream];
    }
    $GLOBALS['loop']->removeWriteStream($stream);
    throw new LogicException();
}

run_listener('observed', function ($loop): Closure {
    $GLOBALS['loop'] = $loop;
    return observed_listener(...);
});
?>
--EXPECT--
observed: begin end(array) begin end(exception) LogicException closed
