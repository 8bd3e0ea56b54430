<?php
// The server's side of requests.inc.
require __DIR__ . '/system.inc';

use Io\Poll\{Context, ProcessHandle};

ini_set('display_errors', 0);
$persistent = pfsockopen("tcp://{$_GET['address']}");
$context = new Context();

switch ($_GET['step']) {
    case 'connect':
        break;

    case 'state':
        unset($context);
        $signals = array_map(own_signals(...), ['SigBlk', 'SigCgt', 'SigIgn', 'SigPnd', 'ShdPnd']);
        $reaped = function_exists('pcntl_wait') && pcntl_wait($status, WNOHANG) > 0 && status_text($status) === 'exit 9';
        echo json_encode([getmypid(), $signals, count(descriptors()), $reaped]);
        break;

    case 'reuse':
        $watcher = watch_weakly($context, $persistent);
        $seen = [ready_soon($context), fread($persistent, 1), ready_now($context), fread($persistent, 1)];
        fclose($persistent);
        echo json_encode([...$seen, $watcher->isActive()]);
        break;

    default:
        await_exit(new Context(), ProcessHandle::fromProcess($process = proc_open('exit 9', [], $pipes)));
        $kept = watch_everything($context);
        watch_weakly($context, $persistent);
        watch($other = new Context(), $persistent, data: $other);
        if (!PHP_ZTS) {
            exec('kill -ALRM ' . getmypid());
        }
        echo 'watching';
        $context->onWatcherRemoved(match ($_GET['step']) {
            'return' => fn() => null,
            'exit' => fn() => exit,
            'exception' => fn() => throw new Exception(),
            'fatal' => fn() => ini_set('memory_limit', '8M') && str_repeat('x', 1 << 24),
            'fiber' => Fiber::suspend(...),
        });
        ($fiber = new Fiber(fn() => ready_now($context)))->start();
}
