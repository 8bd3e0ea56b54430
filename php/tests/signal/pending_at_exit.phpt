--TEST--
A signal that is pending when the script ends does not change its exit status
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, SignalHandle};

$status = fn(callable $body) => pcntl_waitpid(fork($body), $status) > 0 ? status_text($status) : 'lost';
show('exit', $status(function () {
    $GLOBALS['handle'] = new SignalHandle([SIGTERM, SIGHUP]);
    raise(SIGTERM, SIGHUP);
    return 3;
}));
show('with a handler, in a cycle', $status(function () {
    pcntl_signal(SIGTERM, fn() => null);
    watch_handle($context = new Context(), new SignalHandle([SIGTERM]), $context);
    raise(SIGTERM);
    return 3;
}));
?>
--EXPECT--
exit: exit 3
with a handler, in a cycle: exit 3
