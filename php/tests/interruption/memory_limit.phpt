--TEST--
An exceeded memory limit, which PHP reports at its next interrupt check, ends the script before a wait blocks
--EXTENSIONS--
pcntl
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless(getenv('USE_ZEND_ALLOC') !== '0', "needs PHP's allocator");
?>
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

// The engine checks for the error neither after a concatenation nor at a return.
const SETUP = <<<'PHP'
    pcntl_alarm(10); // kills a process that blocks
    register_shutdown_function(fn() => print substr(error_get_last()['message'], 0, 19));
    $data = str_repeat('x', 3 << 20);
    $exceedLimit = function () use ($data): void {
        $copy = $data . 'x';
    };
    [$stream, $peer] = socket_pair();
    $loop = new NativeLoop();
    $loop->addReadStream($stream, function ($stream) use ($exceedLimit): void {
        fread($stream, 1);
        $exceedLimit();
    });
    $context = new Io\Poll\Context();
    ini_set('memory_limit', memory_get_usage(true) + (1 << 20));
    PHP;
const HANDLER = 'pcntl_signal(SIGUSR1, fn() => null);';
const CASES = [
    'stream listener' => 'fwrite($peer, "x"); $loop->run();',
    'deferred callback' => '$loop->futureTick($exceedLimit); $loop->run();',
    'deferred callback, with a handler' => HANDLER . '$loop->futureTick($exceedLimit); $loop->run();',
    'wait(), with a handler' => HANDLER . '$copy = $data . "x"; $context->wait();',
];
foreach (CASES as $name => $statements) {
    $support = __DIR__ . '/../support';
    $code = "require '$support/additions.inc'; require '$support/loop.inc';" . SETUP . $statements;
    $program = new Program(php_command('-d', 'display_errors=0', '-d', 'log_errors=0', '-r', $code));
    show($name, [stream_get_contents($program->output), proc_close($program->process)]);
}
?>
--EXPECT--
stream listener: [Allowed memory size, 255]
deferred callback: [Allowed memory size, 255]
deferred callback, with a handler: [Allowed memory size, 255]
wait(), with a handler: [Allowed memory size, 255]
