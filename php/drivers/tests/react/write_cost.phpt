--TEST--
A write listener that is removed in its first call changes no epoll registration
--SKIPIF--
<?php
exec('strace -o /dev/null true 2>&1', result_code: $code);
if ($code !== 0) {
    die('skip needs strace');
}
?>
--FILE--
<?php
require __DIR__ . '/../support/autoload.inc';

const RESPONSE_COUNT = 200;

if ($argc > 1) {
    $loop = new PhpPoll\Driver\ReactLoop();
    [$stream, $peer] = create_socket_pair();
    $responseCount = 0;
    $respond = function () use ($loop, $stream, $peer, &$responseCount): void {
        $loop->removeWriteStream($stream);
        ++$responseCount < RESPONSE_COUNT ? fwrite($peer, 'x') : $loop->removeReadStream($stream);
    };
    $loop->addReadStream($stream, function () use ($loop, $stream, $respond): void {
        fread($stream, 1);
        $loop->addWriteStream($stream, $respond);
    });
    fwrite($peer, 'x');
    $loop->run();
    exit("responses: $responseCount\n");
}
$command = array_map(escapeshellarg(...), [PHP_BINARY, '-n', '-d', 'extension=' . getenv('EXTENSION'), __FILE__, 'child']);
$trace = shell_exec('strace -e trace=epoll_ctl ' . implode(' ', $command) . ' 2>&1');
print_result('completed', fn() => str_contains($trace, 'responses: ' . RESPONSE_COUNT));
print_result('additions', fn() => substr_count($trace, 'EPOLL_CTL_ADD'));
print_result('modifications', fn() => substr_count($trace, 'EPOLL_CTL_MOD'));
?>
--EXPECT--
completed: true
additions: 1
modifications: 0
