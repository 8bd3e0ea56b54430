<?php

// SPDX-License-Identifier: BSD-3-Clause
// Usage: http_workerman.php ADDRESS [WORKER-COUNT]. Answers "Hello, world" until SIGTERM.
// Workerman's own files go to the working directory.

declare(strict_types=1);

use Workerman\Connection\TcpConnection;
use Workerman\Worker;

$worker = new Worker("http://$argv[1]");
$worker->count = (int) ($argv[2] ?? 1);
$worker->onMessage = static fn(TcpConnection $connection) => $connection->send("Hello, world\n");
Worker::$command = 'start -q';
Worker::$pidFile = getcwd() . '/workerman.pid';
Worker::$logFile = getcwd() . '/workerman.log';
Worker::$statusFile = getcwd() . '/workerman.status';
Worker::runAll();
