--TEST--
proc_close() after proc_get_status() gives what it gives without a handle
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, ProcessHandle};

$sequence = function (bool $watched) {
    $process = proc_open('exit 7', [], $pipes);
    if ($watched) {
        await_exit(new Context(), ProcessHandle::fromProcess($process));
    }
    $first = wait_until(fn() => ($status = proc_get_status($process))['running'] ? null : $status);
    return [$first['exitcode'], array_keys($first), proc_get_status($process)['exitcode'], proc_close($process)];
};
[$plain, $watched] = [$sequence(false), $sequence(true)];
show('first answer', $watched[0]);
show('same keys', $watched[1] === $plain[1]);
// PHP 8.2 forgets the status once it has told it, and later versions keep it.
show('later answers', array_diff(array_slice($watched, 2), [7, $plain[2]]));
?>
--EXPECT--
first answer: 7
same keys: true
later answers: []
