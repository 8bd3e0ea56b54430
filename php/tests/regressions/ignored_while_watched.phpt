--TEST--
SIG_IGN for a watched signal takes effect when the handle goes
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event, SignalHandle};

$handle = new SignalHandle([SIGTERM]);
pcntl_signal(SIGTERM, SIG_IGN);
($context = new Context())->add($handle, [Event::Signal], 'signal');
posix_kill(getmypid(), SIGTERM);
show('watched', [pcntl_signal_get_handler(SIGTERM) === SIG_IGN, ready_soon($context)]);

unset($context, $handle);
posix_kill(getmypid(), SIGTERM);
show('given back', [pcntl_signal_get_handler(SIGTERM) === SIG_IGN, exec('kill -TERM $$; echo inherited')]);
pcntl_signal(SIGTERM, SIG_DFL);
show('reset', pcntl_signal_get_handler(SIGTERM) === SIG_DFL);
?>
--EXPECT--
watched: [true, [signal=Signal]]
given back: [true, inherited]
reset: true
