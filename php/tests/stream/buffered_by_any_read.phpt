--TEST--
Whichever function fills the buffer, and whenever, the watcher is ready until it is empty
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\Context;

$readers = [
    'fread' => fn($stream) => fread($stream, 1),
    'fgets' => fgets(...),
    'fgetc' => fgetc(...),
    'fscanf' => fn($stream) => fscanf($stream, '%s'),
    'stream_get_line' => fn($stream) => stream_get_line($stream, 100, "\n"),
];
on_each_backend(function (Context $context) use ($readers) {
    foreach ($readers as $name => $read) {
        [$stream, $peer] = socket_pair();
        $watcher = watch_weakly($context, $stream);
        ready_now($context);
        fwrite($peer, "one\ntwo\n");
        $read($stream);
        $results = [ready_now($context), ready_now($context)];
        $watcher->remove();
        $results[] = ready_now($context);
        watch_weakly($context, $stream);
        $results[] = ready_now($context);
        fread($stream, 100);
        show($name, array_map(count(...), [...$results, ready_now($context)]));
        fclose($stream);
    }
});
?>
--EXPECT--
fread: [1, 1, 0, 1, 0]
fgets: [1, 1, 0, 1, 0]
fgetc: [1, 1, 0, 1, 0]
fscanf: [1, 1, 0, 1, 0]
stream_get_line: [1, 1, 0, 1, 0]
