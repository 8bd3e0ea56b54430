--TEST--
A closed stream is silent although a child keeps its file open
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event};

on_each_backend(function (Context $context) {
    foreach (['closed' => false, 'removed, then closed' => true] as $label => $remove) {
        foreach (['number free' => false, 'number reused' => true] as $case => $reuse) {
            [$stream, $peer] = socket_pair();
            $child = proc_open(['cat'], [0 => ['pipe', 'r'], 3 => $stream], $pipes);
            $watcher = watch($context, $stream, [Event::Read], 'old');
            ready_now($context);
            if ($remove) {
                $watcher->remove();
            }
            fclose($stream);
            $successors = $reuse ? socket_pair() : [];
            array_map(fn($successor) => watch($context, $successor, [Event::Read], 'new'), $successors);
            fwrite($peer, 'x');
            show("$label, $case", sleeps($context));
            array_map(fclose(...), [...$successors, $peer]);
            proc_close($child);
        }
    }
});
?>
--EXPECT--
closed, number free: true
closed, number reused: true
removed, then closed, number free: true
removed, then closed, number reused: true
