--TEST--
A thread-safe build refuses a SignalHandle outside the CLI, before it looks at the list
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless(PHP_ZTS && getenv('TEST_PHP_CGI_EXECUTABLE'), 'needs a thread-safe CGI binary');
?>
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

$script = scratch_folder() . '/script.php';
file_put_contents($script, '<?php try { new Io\Poll\SignalHandle([]); } catch (Exception $e) { echo $e::class, ": ", $e->getMessage(); }');
// These would make the binary serve the test's own request.
array_map(putenv(...), ['REQUEST_METHOD', 'SCRIPT_FILENAME', 'PATH_TRANSLATED']);
echo (new Program(shell_command(getenv('TEST_PHP_CGI_EXECUTABLE'), '-q', $script)))->finish();
?>
--EXPECT--
Io\Poll\PollException: Io\Poll\SignalHandle is only available in the CLI in thread-safe builds
