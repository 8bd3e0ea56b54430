--TEST--
A handler that becomes due in a removal callback is not slept on
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, NotifyHandle};

pcntl_async_signals(true);
on_each_backend(function (Context $context) {
    watch_handle($context, $wakeup = new NotifyHandle());
    pcntl_signal(SIGUSR1, fn() => $wakeup->notify());
    $context->onWatcherRemoved(fn() => posix_kill(getmypid(), SIGUSR1));
    lose($context, 'a');
    show('woken', summarize($context->wait()));
});
?>
--EXPECT--
woken: [handle=Notify]
