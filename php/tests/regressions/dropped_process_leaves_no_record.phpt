--TEST--
A reported child whose resource is dropped leaves nothing for pcntl_wait(), as without a handle
--EXTENSIONS--
pcntl
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event, ProcessHandle};

$process = proc_open('exit 3', [], $pipes);
($context = new Context())->add($handle = ProcessHandle::fromProcess($process), [Event::Process], 'child');
show('reported', ready_soon($context));
unset($process);
show('dropped', [pcntl_wexitstatus($handle->getStatus()), pcntl_wait($status, WNOHANG)]);
?>
--EXPECT--
reported: [child=Process]
dropped: [3, -1]
