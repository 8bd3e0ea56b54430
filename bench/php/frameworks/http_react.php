<?php

// SPDX-License-Identifier: BSD-3-Clause
// Usage: http_react.php ADDRESS. Answers "Hello, world" until SIGTERM.

declare(strict_types=1);

use React\EventLoop\Loop;
use React\Http\{HttpServer, Message\Response};
use React\Socket\SocketServer;

$server = new HttpServer(static fn() => Response::plaintext("Hello, world\n"));
$server->listen(new SocketServer($argv[1], ['tcp' => ['backlog' => 10_000]]));
Loop::addSignal(SIGTERM, Loop::stop(...));
