--TEST--
Of two handles for a signal one gets each delivery, and other pending signals are left alone
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, SignalHandle};

on_each_backend(function (Context $context) {
    $handles = [new SignalHandle([SIGUSR1]), new SignalHandle([SIGUSR1])];
    $watchers = array_map(fn($handle) => watch_handle($context, $handle), $handles);
    $unwatched = new SignalHandle([SIGUSR2]);
    raise(SIGUSR1, SIGUSR2);
    $ready = $context->wait();
    show('reported', [count($ready), delivered($ready[0]->getHandle()), array_map(delivered(...), $handles), sleeps($context)]);

    raise(SIGUSR1);
    array_shift($watchers)->remove();
    unset($ready, $handles[0]);
    show('pending when the first went', [ready_now($context), delivered($handles[1])]);
    watch_handle($context, $unwatched, 'late');
    show('the other signal', ready_now($context));
}, 'supportsSignalHandles');
?>
--EXPECT--
reported: [1, [SIGUSR1], [[], []], true]
pending when the first went: [[handle=Signal], [SIGUSR1]]
the other signal: [late=Signal]
