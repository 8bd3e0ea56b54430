--TEST--
Under PHP's own web server nothing is left from one request to the next, however it ends
--EXTENSIONS--
pcntl
sockets
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_linux();
?>
--FILE--
<?php
require __DIR__ . '/../support/requests.inc';

$server = new Program(php_command('-q', '-S', '127.0.0.1:0', __DIR__ . '/../support/request.inc'));
$url = wait_until(fn() => preg_match('~http://127\.0\.0\.1:\d+~', $server->line(), $match) ? $match[0] : null);
$options = stream_context_create(['http' => ['ignore_errors' => true]]);
check_requests(fn($query) => file_get_contents("$url/?$query", context: $options));
?>
--EXPECT--
return: [watching, clean]
exit: [watching, clean]
exception: [watching, clean]
fatal: [watching, clean]
fiber: [watching, clean]
the persistent stream: [[stream=Read], a, [stream=Read], b, false]
closed: true
