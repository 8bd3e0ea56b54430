--TEST--
pcntl_signal() for a watched signal does all that it does for any other, and no more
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
require __DIR__ . '/../support/system.inc';

use Io\Poll\SignalHandle;

// Each runs with no handle and then with one, which lives until the closure drops it.
function same_with_handle(string $name, int $signal, Closure $steps): void
{
    $outputs = [];
    foreach ([false, true] as $is_watched) {
        [$reader, $writer] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
        $child = fork(function () use ($is_watched, $signal, $steps, $writer) {
            $result = $steps(fn() => $is_watched ? new SignalHandle([$signal]) : null);
            $state = [own_signals('SigBlk'), own_signals('SigCgt'), own_signals('SigIgn')];
            fwrite($writer, json_encode([$result, $state]));
        });
        fclose($writer);
        $outputs[] = stream_get_contents($reader);
        pcntl_waitpid($child, $status);
    }
    echo "$name: ", $outputs[0] === $outputs[1] ? json_encode(json_decode($outputs[0])[0]) : implode(' but ', $outputs), "\n";
}

same_with_handle('unblocks', SIGUSR1, function ($watch) {
    pcntl_sigprocmask(SIG_BLOCK, [SIGUSR1]);
    $handle = $watch();
    return pcntl_signal(SIGUSR1, 'strlen');
});

same_with_handle('ignores', SIGUSR1, function ($watch) {
    $handle = $watch();
    pcntl_signal(SIGUSR1, SIG_IGN);
    raise(SIGUSR1);
    $handle = null;
    return pcntl_signal_get_handler(SIGUSR1) === SIG_IGN;
});

same_with_handle('leaves SIGILL alone', SIGUSR1, function ($watch) {
    $handle = $watch();
    pcntl_signal(SIGUSR1, 'strlen');
    $unset = pcntl_signal_get_handler(SIGILL);
    pcntl_signal(SIGILL, function () use (&$ran) {
        $ran = true;
    });
    pcntl_sigprocmask(SIG_BLOCK, [SIGILL]);
    pcntl_signal(SIGUSR1, SIG_IGN);
    pcntl_sigprocmask(SIG_UNBLOCK, [SIGILL], $before);
    raise(SIGILL);
    pcntl_signal_dispatch();
    return [$unset, in_array(SIGILL, $before), $ran];
});

same_with_handle('frees the earlier handler', SIGUSR1, function ($watch) {
    $owner = new ArrayObject();
    pcntl_signal(SIGUSR1, fn() => $owner);
    $owner[] = $watch();
    $weak = WeakReference::create($owner);
    unset($owner);
    pcntl_signal(SIGUSR1, 'strlen');
    return $weak->get();
});

same_with_handle('refuses', SIGUSR1, function ($watch) {
    ini_set('zend.exception_ignore_args', '0');
    $handle = $watch();
    pcntl_signal(SIGUSR1, 'strlen');
    foreach ([['missing'], [7], [SIG_IGN, []]] as $arguments) {
        try {
            pcntl_signal(SIGUSR1, ...$arguments);
        } catch (Error $error) {
            $errors[] = $error->getTrace()[0]['args'][0] === SIGUSR1 ? $error::class : 'other arguments';
        }
    }
    return [$errors, pcntl_signal_get_handler(SIGUSR1)];
});

foreach (['SIGUSR1' => [], 'SIGALRM' => [], 'SIGALRM ' => [true], 'SIGUSR1 ' => [false]] as $name => $restart) {
    $signal = constant(trim($name));
    same_with_handle('restarts a call, ' . trim($name) . json_encode($restart), $signal, function ($watch) use ($signal, $restart) {
        $handle = $watch();
        pcntl_signal($signal, 'is_int', ...$restart);
        $handle = null;
        $child = once_asleep(function (int $parent) use ($signal) {
            posix_kill($parent, $signal);
            wait_until(fn() => !signals_in(file_get_contents("/proc/$parent/status"), 'ShdPnd'));
            await_state($parent, 'S');
        });
        $restarted = pcntl_waitpid($child, $status) === $child;
        pcntl_waitpid($child, $status);
        return $restarted;
    });
}
?>
--EXPECT--
unblocks: true
ignores: true
leaves SIGILL alone: [0,true,true]
frees the earlier handler: null
refuses: [["TypeError","ValueError","TypeError"],"strlen"]
restarts a call, SIGUSR1[]: true
restarts a call, SIGALRM[]: false
restarts a call, SIGALRM[true]: true
restarts a call, SIGUSR1[false]: false
