--TEST--
A wait that sleeps makes one system call
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_linux();
exec('strace -o /dev/null true 2>&1', result_code: $code);
skip_unless($code === 0, 'needs strace');
?>
--FILE--
<?php
require __DIR__ . '/../support/system.inc';

use Io\Poll\Context;

const WAIT_COUNT = 500;

if ($argc > 1) {
    [$stream, $peer] = socket_pair();
    watch($context = new Context(), $stream);
    echo "first marker\n";
    for ($index = 0; $index < WAIT_COUNT; $index++) {
        $context->wait(Time\Duration::fromMicroseconds(200));
    }
    exit("last marker\n");
}
// A clock read is a system call only where the kernel has no vDSO for its clock source.
$command = escapeshellarg(php_command(__FILE__, 'child'));
$trace = shell_exec("strace -e 'trace=!/clock_gettime' sh -c $command 2>&1 >/dev/null");
preg_match('/first marker.*?\n(.*)\n.*?last marker/s', $trace, $match);
show('system calls per wait', round(count(explode("\n", $match[1])) / WAIT_COUNT, 1));
?>
--EXPECT--
system calls per wait: 1.0
