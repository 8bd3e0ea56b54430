--TEST--
Under FPM nothing is left from one request to the next, however it ends
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_linux();
skip_unless((bool) getenv('TEST_PHP_FPM_EXECUTABLE'), 'needs TEST_PHP_FPM_EXECUTABLE');
?>
--FILE--
<?php
require __DIR__ . '/../support/requests.inc';

$folder = scratch_folder();
file_put_contents("$folder/fpm.conf", <<<END
    error_log = $folder/log
    [pool]
    listen = $folder/socket
    pm = static
    pm.max_children = 1
    clear_env = no
    security.limit_extensions =
    END);
$fpm = new Program(shell_command(getenv('TEST_PHP_FPM_EXECUTABLE'), '--nodaemonize', '--allow-to-run-as-root', '--fpm-config', "$folder/fpm.conf"));
wait_until(fn() => str_contains((string) @file_get_contents("$folder/log"), 'ready to handle'));
check_requests(fn($query) => fastcgi_get("unix://$folder/socket", realpath(__DIR__ . '/../support/request.inc'), $query));
unset($fpm);
?>
--EXPECT--
return: [watching, clean]
exit: [watching, clean]
exception: [watching, clean]
fatal: [watching, clean]
fiber: [watching, clean]
the persistent stream: [[stream=Read], a, [stream=Read], b, false]
closed: true
