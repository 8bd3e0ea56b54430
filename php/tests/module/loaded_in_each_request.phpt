--TEST--
An extension that each request loads with dl() is hooked in each request
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless(!extension_loaded('sockets') && @dl('sockets'), 'needs shared sockets');
?>
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

if ($argc === 1) {
    exit((new Program(php_command('--repeat', '2', __FILE__, 'request')))->finish());
}
dl('sockets');
$context = new Io\Poll\Context();
[$socket, $peer] = socket_objects();
$watcher = watch_handle($context, new SocketPollHandle($socket));
socket_close($socket);
show('active after socket_close()', $watcher->isActive());
?>
--EXPECT--
Executing for the first time...
active after socket_close(): false
Finished execution, repeating...
active after socket_close(): false
