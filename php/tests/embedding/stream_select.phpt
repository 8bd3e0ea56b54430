--TEST--
A context runs inside a stream_select() loop
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_without_epoll();
?>
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Backend, Context};

$context = new Context(Backend::Epoll);
$own = $context->getStream();
$readable = function (int $seconds) use ($own) {
    [$read, $none] = [[$own], null];
    return stream_select($read, $none, $none, $seconds) === 1;
};
show('same stream', $own === $context->getStream());
show('idle', $readable(0));
watch_timer($context, 5);
show('timer', [$readable(30), ready_now($context), $readable(0)]);

[$stream, $peer] = readable_pair();
$watcher = watch($context, $stream);
show('added', [$readable(30), ready_now($context)]);
$watcher->remove();
ready_now($context);
show('removed', $readable(0));

watch($context, $stream);
fwrite($peer, 'y');
fread($stream, 1);
show('buffered', [$readable(0), ready_now($context)]);
unset($context);
show('closes with the context', is_resource($own));
?>
--EXPECT--
same stream: true
idle: false
timer: [true, [timer=Timer], false]
added: [true, [stream=Read]]
removed: false
buffered: [true, [stream=Read]]
closes with the context: false
