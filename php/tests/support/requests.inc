<?php
// Checks that a server process is as it was after each request. The requests run request.inc.
require_once __DIR__ . '/system.inc';

// $request(query) returns the body of the response.
function check_requests(callable $request): void
{
    [$server, $address] = listener();
    $ask = fn(string $step) => json_decode($body = $request("step=$step&address=$address"), true) ?? $body;

    // The first request makes the persistent connection, so that every later state includes it.
    $ask('connect');
    $client = stream_socket_accept($server);
    $clean = $ask('state');
    foreach (['return', 'exit', 'exception', 'fatal', 'fiber'] as $ending) {
        $answer = $ask($ending);
        $state = $ask('state');
        show($ending, [$answer, $state === $clean ? 'clean' : json_encode([$clean, $state])]);
    }
    fwrite($client, 'ab');
    show('the persistent stream', $ask('reuse'));
    show('closed', stream_get_contents($client) === '' && feof($client));
}

// The body of the response to a GET request over FastCGI.
function fastcgi_get(string $address, string $script, string $query): string
{
    $record = fn(int $type, string $content) => pack('CCnnxx', 1, $type, 1, strlen($content)) . $content;
    $parameters = '';
    foreach (['REQUEST_METHOD' => 'GET', 'SCRIPT_FILENAME' => $script, 'QUERY_STRING' => $query] as $name => $value) {
        $parameters .= pack('NN', strlen($name) | 1 << 31, strlen($value) | 1 << 31) . $name . $value;
    }
    [$begin, $params, $stdin, $stdout] = [1, 4, 5, 6];
    $stream = stream_socket_client($address);
    fwrite($stream, $record($begin, pack('nx6', 1)) . $record($params, $parameters) . $record($params, '') . $record($stdin, ''));

    for ($output = ''; $header = stream_get_contents($stream, 8);) {
        ['type' => $type, 'length' => $length, 'padding' => $padding] = unpack('x/Ctype/x2/nlength/Cpadding', $header);
        $content = substr(stream_get_contents($stream, $length + $padding), 0, $length);
        $output .= $type === $stdout ? $content : '';
    }
    return explode("\r\n\r\n", $output, 2)[1] ?? 'no response';
}
