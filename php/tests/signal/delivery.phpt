--TEST--
A wait records the handle's signals and reports them once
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

use Io\Poll\{Context, SignalHandle};

on_each_backend(function (Context $context) {
    $handle = new SignalHandle([SIGTERM, SIGUSR1, SIGUSR2]);
    raise(SIGTERM);
    watch_handle($context, $handle);
    show('sent before add()', [ready_now($context), delivered($handle), delivered($handle)]);

    foreach ([SIGUSR2, SIGUSR1, SIGUSR2] as $signal) {
        raise($signal);
        ready_now($context);
    }
    show('an unread record is not reported', sleeps($context));
    show('in order', delivered($handle));

    raise(SIGUSR1, SIGUSR2);
    show('two at once', [ready_now($context), delivered($handle)]);

    $sender = once_asleep(fn($parent) => posix_kill($parent, SIGTERM));
    show('during the wait', [summarize($context->wait()), delivered($handle)]);
    pcntl_waitpid($sender, $status);
});
?>
--EXPECT--
sent before add(): [[handle=Signal], [SIGTERM], []]
an unread record is not reported: true
in order: [SIGUSR2, SIGUSR1, SIGUSR2]
two at once: [[handle=Signal], [SIGUSR1, SIGUSR2]]
during the wait: [[handle=Signal], [SIGTERM]]
