--TEST--
A stream with no descriptor gives a warning and InvalidHandleException
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\Context;

on_each_backend(function (Context $context) {
    attempt('memory', fn() => watch($context, fopen('php://memory', 'r+')));
    attempt('directory', fn() => watch($context, opendir(__DIR__)));
});
?>
--EXPECTF--
Warning: Io\Poll\Context::add(): Cannot represent a stream of type MEMORY as a pollable descriptor in %s on line %d
memory: Io\Poll\InvalidHandleException: Invalid handle for polling

Warning: Io\Poll\Context::add(): Cannot represent a stream of type dir as a pollable descriptor in %s on line %d
directory: Io\Poll\InvalidHandleException: Invalid handle for polling
