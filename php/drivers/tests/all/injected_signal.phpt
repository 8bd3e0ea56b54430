--TEST--
A signal for a pcntl handler ends the wait if it arrives after the loop's last check, or during pcntl_signal()
--EXTENSIONS--
pcntl
--SKIPIF--
<?php
exec('strace -o /dev/null -e inject=eventfd2:signal=WINCH true 2>&1', result_code: $code);
$code === 0 or exit('skip needs strace');
?>
--FILE--
<?php
require __DIR__ . '/../support/loops.inc';

// strace injects SIGWINCH, which is ignored until it has a handler. With retval=0, the signal
// replaces the system call, so it causes no EINTR: the library retries the wait, and would sleep.
const WAIT_INJECTION = '/^epoll_pwait:retval=0:when=1';
const INJECTIONS = [
    'during the wait' => WAIT_INJECTION,
    'during a wait for timers alone' => WAIT_INJECTION,
    'during the creation of the notify handle' => 'eventfd2',
    'during pcntl_signal()' => 'rt_sigaction',
];

if ($argc > 1) {
    [, $class, $label] = $argv;
    $loop = new TestLoop(new $class());
    pcntl_async_signals(false);
    [$stream, $peer] = create_socket_pair();
    str_contains($label, 'timers') or $loop->add('readable', $stream, fn() => null);
    $loop->add('delay', 10, fn() => exit('timeout'));
    $startTime = hrtime(true);
    pcntl_signal(SIGWINCH, fn() => exit(hrtime(true) - $startTime < 9e9 ? 'handled' : 'timeout'));
    // pcntl_signal() makes a dispatch due, so the first poll would not block.
    str_contains($label, 'pcntl_signal') or pcntl_signal_dispatch();
    $loop->run();
}

test_each_loop(function (TestLoop $loop): void {
    foreach (INJECTIONS as $label => $injection) {
        // LeakSanitizer does not work in a traced process.
        echo "$label: ", shell_exec(implode(' ', [
            'ASAN_OPTIONS=detect_leaks=0 strace -o /dev/null -e', escapeshellarg("inject=$injection:signal=WINCH"),
            escapeshellarg(getenv('TEST_PHP_EXECUTABLE')), getenv('TEST_PHP_EXTRA_ARGS'),
            ...array_map(escapeshellarg(...), [__FILE__, $loop->adapter::class, $label]),
        ])), "\n";
    }
});
?>
--EXPECT--
during the wait: handled
during a wait for timers alone: handled
during the creation of the notify handle: handled
during pcntl_signal(): handled
