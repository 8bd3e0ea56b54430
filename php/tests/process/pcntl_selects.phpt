--TEST--
A wait for one child or group is not answered with another's status
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, ProcessHandle};

$context = new Context();
$leader = fork(fn() => posix_setpgid(0, 0) ? 1 : 0);
$member = fork(fn() => 2);
await_exit($context, new ProcessHandle($leader));
await_exit($context, new ProcessHandle($member));
$process = proc_open(['cat'], [['pipe', 'r']], $pipes);

show('a running child', pcntl_waitpid(proc_get_status($process)['pid'], $status, WNOHANG));
in_child(fn() => show('in a forked child', pcntl_wait($status, WNOHANG)));
show('our group', [pcntl_waitpid(0, $status) === $member, status_text($status), pcntl_waitpid(0, $status, WNOHANG)]);
show('its own group', [pcntl_waitpid(-$leader, $status) === $leader, status_text($status)]);
proc_close($process);
?>
--EXPECT--
a running child: 0
in a forked child: -1
our group: [true, exit 2, 0]
its own group: [true, exit 1]
