<?php

// SPDX-License-Identifier: BSD-3-Clause
// Run it in a project with amphp/byte-stream and php-poll/drivers. Nothing in it selects the loop.

declare(strict_types=1);

use Amp\ByteStream\ReadableResourceStream;
use Revolt\EventLoop;

require 'vendor/autoload.php';

echo EventLoop::getDriver()::class, "\n";

[$reader, $writer] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
Amp\async(function () use ($writer): void {
    Amp\delay(0.1);
    fwrite($writer, 'hello');
});
echo 'Received: ', (new ReadableResourceStream($reader))->read(), "\n";
