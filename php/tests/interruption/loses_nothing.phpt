--TEST--
A timer survives a stream of interruptions
--EXTENSIONS--
pcntl
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, FailedPollWaitException};

on_each_backend(function (Context $context) {
    foreach ([false, true] as $async) {
        pcntl_async_signals($async);
        under_signals(function () use ($context) {
            $started = hrtime(true);
            watch_timer($context, 100);
            for ($ready = null; $ready === null; pcntl_signal_dispatch()) {
                try {
                    $ready = $context->wait();
                } catch (FailedPollWaitException $error) {
                    $error->getCode() === $error::ERROR_INTERRUPTED or throw $error;
                }
            }
            show('fired', [summarize($ready), hrtime(true) - $started >= 100e6]);
        });
    }
});
?>
--EXPECT--
fired: [[timer=Timer], true]
fired: [[timer=Timer], true]
