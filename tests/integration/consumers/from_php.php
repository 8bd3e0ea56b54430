<?php
// The extension reports a readable socket.

use Io\Poll\{Context, Event};

[$reader, $writer] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
$context = new Context();
$watcher = $context->add(new StreamPollHandle($reader), [Event::Read]);
fwrite($writer, 'x');
exit(extension_loaded('io_poll') && $context->wait() === [$watcher] ? 0 : 1);
