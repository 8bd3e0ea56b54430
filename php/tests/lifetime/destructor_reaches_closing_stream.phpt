--TEST--
A destructor of watcher data cannot reach a partly freed stream through pfsockopen() or a filter
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\Context;

$context = new Context();
$listener = stream_socket_server('tcp://127.0.0.1:0');
$address = 'tcp://' . stream_socket_get_name($listener, false);
$reconnect = fn() => show('reconnected and wrote', fwrite(pfsockopen($address), 'x'));

watch_weakly($context, $stream = pfsockopen($address), new OnDestruct($reconnect));
fclose(stream_socket_accept($listener));
fclose($stream);
echo "closed\n";
ready_now($context);

// pfsockopen() closes a persistent stream whose peer has closed.
watch_weakly($context, $stream = pfsockopen($address), new OnDestruct($reconnect));
fclose(stream_socket_accept($listener));
ready_soon($context);
pfsockopen($address);
echo "replaced\n";
ready_now($context);

// The destructor must run before the wait sleeps, because it produces the only event.
[$stream, $peer] = socket_pair();
$filter = stream_filter_append($stream, 'convert.base64-encode', STREAM_FILTER_WRITE);
watch_handle($context, $notification = new Io\Poll\NotifyHandle());
watch_weakly($context, $stream, new OnDestruct(function () use ($filter, $notification) {
    show('filter is open', is_resource($filter));
    $notification->notify();
}));
fclose($stream);
show('ready', ready_soon($context));
?>
--EXPECT--
closed
reconnected and wrote: 1
replaced
reconnected and wrote: 1
filter is open: false
ready: [handle=Notify]
