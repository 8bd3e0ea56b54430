<?php

// SPDX-License-Identifier: BSD-3-Clause
// Usage: http_amp.php ADDRESS. Answers "Hello, world" until SIGTERM.

declare(strict_types=1);

use Amp\Http\Server\{DefaultErrorHandler, Response, SocketHttpServer};
use Amp\Http\Server\RequestHandler\ClosureRequestHandler;
use Amp\Socket\BindContext;

$server = SocketHttpServer::createForDirectAccess(
    new Psr\Log\NullLogger(),
    enableCompression: false,
    connectionLimit: 20_000,
    connectionLimitPerIp: 20_000,
);
$server->expose($argv[1], (new BindContext())->withBacklog(10_000));
$server->start(
    new ClosureRequestHandler(static fn() => new Response(body: "Hello, world\n")),
    new DefaultErrorHandler(),
);
Amp\trapSignal(SIGTERM);
$server->stop();
