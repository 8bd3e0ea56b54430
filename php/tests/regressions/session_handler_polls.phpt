--TEST--
A session handler, which runs after the extension's own shutdown, still has its watchers
--EXTENSIONS--
session
--INI--
session.use_cookies=0
session.cache_limiter=
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event};

final class Handler extends SessionHandler
{
    public static Context $context;
    public static array $streams;

    public function write(string $id, string $data): bool
    {
        $server = stream_socket_server('tcp://127.0.0.1:0');
        $address = 'tcp://' . stream_socket_get_name($server, false);
        // stream_socket_client() would attach a context, which PHP 8.5 uses after freeing it this late.
        $late = pfsockopen($address);
        watch(self::$context, $late, [Event::Write], 'persistent');
        file_put_contents('php://stdout', describe(ready_now(self::$context)) . "\n");
        return true;
    }
}

Handler::$streams = readable_pair();
watch(Handler::$context = new Context(), Handler::$streams[0]);
session_save_path(__DIR__);
session_id('session-handler-polls');
session_set_save_handler(new Handler(), false);
session_start();
$_SESSION['changed'] = true;
?>
--CLEAN--
<?php array_map(unlink(...), glob(__DIR__ . '/sess_session-handler-polls')); ?>
--EXPECT--
[persistent=Write, stream=Read]
