--TEST--
A script may end in any way with everything still watched, and use it to the last
--EXTENSIONS--
sockets
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

// Without PHP's allocator there is no memory limit, and 'runs out of memory' exits with 0.
const ENDINGS = [
    'returns' => '',
    'exits in the callback' => '$context->onWatcherRemoved(fn() => exit); $context->wait();',
    'throws' => 'throw new Exception();',
    'runs out of memory' => 'ini_set("memory_limit", "8M"); $context->onWatcherRemoved(fn() => str_repeat("x", 1 << 24)); $context->wait();',
    'dies in a close' => 'watch($context, $stream = socket_pair()[0], data: new OnDestruct(fn() => eval("class stdClass {}"))); $context->onWatcherRemoved(); fclose($stream);',
    'leaves a fiber in the callback' => '$context->onWatcherRemoved(Fiber::suspend(...)); ($fiber = new Fiber($context->wait(...)))->start();',
    'watches from a destructor' => '$last = new OnDestruct(fn() => $GLOBALS["more"] = watch_everything(new Io\Poll\Context()));',
    'watches from a closing stream' => 'Relay::$onClose = fn() => Relay::$writes = watch_everything(new Io\Poll\Context()); $relay = Relay::around(STDIN);',
];
foreach (ENDINGS as $name => $ending) {
    $support = __DIR__ . '/../support';
    $code = "require '$support/additions.inc'; require '$support/wrapper.inc';"
        . '$kept = watch_everything($context = new Io\Poll\Context()); register_shutdown_function(fn() => print "the end");' . $ending;
    $program = new Program(php_command('-d', 'display_errors=0', '-r', $code));
    show($name, [stream_get_contents($program->output), proc_close($program->process)]);
}
?>
--EXPECTF--
returns: [the end, 0]
exits in the callback: [the end, 0]
throws: [the end, 255]
runs out of memory: [the end, %r(255|0)%r]
dies in a close: [the end, 255]
leaves a fiber in the callback: [the end, 0]
watches from a destructor: [the end, 0]
watches from a closing stream: [the end, 0]
