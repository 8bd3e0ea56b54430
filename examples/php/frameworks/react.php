<?php

// SPDX-License-Identifier: BSD-3-Clause
// Run it in a project with react/stream and php-poll/drivers. Nothing in it selects the loop.

declare(strict_types=1);

use React\EventLoop\Loop;
use React\Stream\{ReadableResourceStream, WritableResourceStream};

require 'vendor/autoload.php';

echo Loop::get()::class, "\n";

[$reader, $writer] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
Loop::addTimer(0.1, fn() => (new WritableResourceStream($writer))->end('hello'));
(new ReadableResourceStream($reader))->on('data', fn(string $data) => print "Received: $data\n");
