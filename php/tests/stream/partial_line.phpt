--TEST--
A partial line that stream_get_line() left in the buffer is not reported until more input arrives
--EXTENSIONS--
openssl
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';
require __DIR__ . '/../support/tls.inc';
require __DIR__ . '/../support/wrapper.inc';

use Io\Poll\Context;

$factories = [
    'socket' => socket_pair(...),
    'pipe' => function () {
        $process = proc_open(['cat'], [['pipe', 'r'], ['pipe', 'w']], $pipes);
        stream_set_blocking($pipes[1], false);
        return [$pipes[1], $pipes[0], $process];
    },
    'tls' => tls_pair(...),
    'filtered' => function () {
        $pair = socket_pair();
        stream_filter_append($pair[0], 'string.tolower', STREAM_FILTER_READ);
        return $pair;
    },
    'wrapper' => function () {
        [$inner, $peer] = socket_pair();
        return [Relay::around($inner), $peer];
    },
];

// Sends $input, then reads one line for each wait that reports the stream.
function read_lines(Context $context, $stream, $peer, string $input): array
{
    fwrite($peer, $input);
    for ($lines = [], $ready = ready_soon($context); $ready && count($lines) < 10; $ready = ready_now($context)) {
        $lines[] = stream_get_line($stream, 100, "\n");
    }
    return $lines;
}

on_each_backend(function (Context $context) use ($factories) {
    foreach ($factories as $kind => $factory) {
        [$stream, $peer] = $resources = $factory();
        $watcher = watch($context, $stream);
        $results = [read_lines($context, $stream, $peer, 'fir')];
        $watcher->remove();
        watch($context, $stream);
        $results[] = ready_now($context);
        $results[] = read_lines($context, $stream, $peer, "st\nsecond\nthi");
        show($kind, [...$results, read_lines($context, $stream, $peer, "rd\n")]);
        fclose($stream);
    }

    [$stream, $peer] = socket_pair();
    watch($context, $stream);
    read_lines($context, $stream, $peer, 'a b=0A');
    show('other delimiter', [stream_get_line($stream, 100, ' '), ready_now($context)]);
    show('still partial', [stream_get_line($stream, 100, "\n"), ready_now($context)]);
    stream_filter_append($stream, 'convert.quoted-printable-decode', STREAM_FILTER_READ);
    show('completed by a filter', [ready_now($context), stream_get_line($stream, 100, "\n")]);
});
?>
--EXPECT--
socket: [[false], [], [first, second, false], [third]]
pipe: [[false], [], [first, second, false], [third]]
tls: [[false], [], [first, second, false], [third]]
filtered: [[false], [], [first, second, false], [third]]
wrapper: [[false], [], [first, second, false], [third]]
other delimiter: [a, [stream=Read]]
still partial: [false, []]
completed by a filter: [[stream=Read], b]
