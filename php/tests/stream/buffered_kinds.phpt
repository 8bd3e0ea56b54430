--TEST--
Buffered data is reported for every kind of stream, in every context
--EXTENSIONS--
openssl
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';
require __DIR__ . '/../support/tls.inc';
require __DIR__ . '/../support/wrapper.inc';

use Io\Poll\{Backend, Context};

$kinds = [
    'pipe' => function () {
        $process = proc_open(['cat'], [['pipe', 'r'], ['pipe', 'w']], $pipes);
        return [$pipes[1], $pipes[0], $process];
    },
    'tls' => tls_pair(...),
    'filtered' => function () {
        $pair = socket_pair();
        stream_filter_append($pair[0], 'string.tolower', STREAM_FILTER_READ);
        return $pair;
    },
    'filtered tls' => function () {
        $pair = tls_pair();
        stream_filter_append($pair[0], 'string.tolower', STREAM_FILTER_READ);
        return $pair;
    },
    'persistent' => function () {
        [$server, $address] = listener();
        return [pfsockopen("tcp://$address"), stream_socket_accept($server)];
    },
    'wrapper' => function () {
        [$inner, $peer] = socket_pair();
        return [Relay::around($inner), $peer];
    },
];
on_each_backend(function (Context $context, Backend $backend) use ($kinds) {
    $other = new Context($backend);
    foreach ($kinds as $name => $open) {
        [$stream, $peer] = $parts = $open();
        watch($context, $stream);
        watch_weakly($other, $stream);
        fwrite($peer, "one\ntwo\n");
        ready_soon($context);
        $results = [trim(fgets($stream)), ready_now($context), ready_now($other)];
        show($name, [...$results, trim(fgets($stream)), ready_now($context), ready_now($other)]);
        fclose($stream);
    }
});
?>
--EXPECT--
pipe: [one, [stream=Read], [stream=Read], two, [], []]
tls: [one, [stream=Read], [stream=Read], two, [], []]
filtered: [one, [stream=Read], [stream=Read], two, [], []]
filtered tls: [one, [stream=Read], [stream=Read], two, [], []]
persistent: [one, [stream=Read], [stream=Read], two, [], []]
wrapper: [one, [stream=Read], [stream=Read], two, [], []]
