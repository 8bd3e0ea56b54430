--TEST--
A loop sleeps with a queued signal if pcntl_signal_dispatch() is disabled and the script has redefined it
--EXTENSIONS--
pcntl
posix
--INI--
disable_functions=pcntl_signal_dispatch
--FILE--
<?php
require __DIR__ . '/../support/loops.inc';

function pcntl_signal_dispatch(): bool
{
    return true;
}

test_each_loop(function (TestLoop $loop): void {
    pcntl_async_signals(false);
    pcntl_signal(SIGUSR1, fn() => null);
    posix_kill(getmypid(), SIGUSR1);
    $loop->add('delay', 0.2, fn() => null);
    $previousCount = getrusage()['ru_nvcsw'];
    $loop->run();
    print_result('blocks', fn() => getrusage()['ru_nvcsw'] > $previousCount);
});
?>
--EXPECT--
blocks: true
