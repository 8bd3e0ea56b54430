--TEST--
The scheduler waits for signals and children, and loses no signal to a timeout
--EXTENSIONS--
pcntl
posix
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_linux();
?>
--FILE--
<?php
require __DIR__ . '/../support/sources.inc';

use Io\Poll\{Context, SignalHandle};

require in_checkout('examples/php/scheduler/Scheduler.php');

on_each_backend(function (Context $context) {
    $scheduler = new Example\Scheduler($context);
    $signals = new SignalHandle([SIGUSR1]);
    $process = proc_open('kill -USR1 $PPID; read line; exit 4', [['pipe', 'r']], $pipes);
    $scheduler->spawn(fn() => show('exit code', $scheduler->exitCode($process)));
    $scheduler->spawn(function () use ($scheduler, $signals, $pipes) {
        show('from the child', signal_names($scheduler->signals($signals)));
        raise(SIGUSR1);
        try {
            $scheduler->timeout(ms(0), fn() => $scheduler->signals($signals));
        } catch (Example\TimedOut) {
            show('after a timeout', signal_names($scheduler->signals($signals)));
        }
        fclose($pipes[0]);
    });
    $scheduler->run();

    $scheduler->spawn(function () use ($scheduler) {
        $process = proc_open('exit 5', [], $pipes);
        await_exit(new Context(), Io\Poll\ProcessHandle::fromProcess($process));
        show('reaped already', $scheduler->exitCode($process));
    });
    $scheduler->run();

    pcntl_async_signals(true);
    $sleeper = $scheduler->spawn(fn() => $scheduler->sleep(ms(3_600_000)));
    pcntl_signal(SIGUSR2, fn() => $sleeper->cancel());
    $sender = once_asleep(fn($parent) => posix_kill($parent, SIGUSR2));
    $scheduler->run();
    show('cancelled by a handler', pcntl_waitpid($sender, $status) === $sender);
});
?>
--EXPECT--
from the child: [SIGUSR1]
after a timeout: [SIGUSR1]
exit code: 4
reaped already: 5
cancelled by a handler: true
