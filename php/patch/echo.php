<?php

// Answers a request with its query string, which it passes through a polled socket pair.

declare(strict_types=1);

use Io\Poll\Context;
use Io\Poll\Event;

[$reader, $writer] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
$context = new Context();
$context->add(new StreamPollHandle($reader), [Event::Read], $reader);
fwrite($writer, $_SERVER['QUERY_STRING'] . "\n");
foreach ($context->wait() as $watcher) {
    echo fgets($watcher->getData());
}
