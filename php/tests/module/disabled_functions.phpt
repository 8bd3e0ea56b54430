--TEST--
The extension works when the functions that it hooks are disabled
--EXTENSIONS--
pcntl
sockets
--INI--
disable_functions=exec,system,mail,proc_close,pcntl_signal,pcntl_waitpid,socket_close
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, SignalHandle};

$context = new Context();
watch_handle($context, new SignalHandle([SIGTERM]));
watch_handle($context, new SocketPollHandle(socket_objects()[0]), 'socket');
show('ready', ready_now($context));
show('still disabled', array_filter(explode(',', ini_get('disable_functions')), function_exists(...)));
?>
--EXPECT--
ready: [socket=Read+HangUp]
still disabled: []
