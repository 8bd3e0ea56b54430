--TEST--
The callback is not for remove(), nor for a dying context, which releases its queue
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Backend, Context};

on_each_backend(function (Context $unused, Backend $backend) {
    $context = new Context($backend);
    $lost = record_removals($context);
    [$stream, $peer] = socket_pair();
    watch($context, $stream)->remove();
    fclose($stream);
    ready_now($context);

    watch($context, $peer);
    lose($context, new OnDestruct(fn() => print "released\n"));
    echo "queued\n";
    unset($context);
    show('calls', count($lost));
});
?>
--EXPECT--
queued
released
calls: 0
