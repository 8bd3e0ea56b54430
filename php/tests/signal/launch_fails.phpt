--TEST--
A launch that fails leaves the mask and the pending signals as they were
--EXTENSIONS--
pcntl
posix
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_linux();
?>
--FILE--
<?php
require __DIR__ . '/../support/system.inc';

use Io\Poll\{Context, SignalHandle};

watch_handle($context = new Context(), $handle = new SignalHandle([SIGTERM]));
$failures = [
    'pcntl_exec' => fn() => @pcntl_exec(__DIR__ . '/missing'),
    'an exception' => fn() => exec(''),
];
foreach ($failures as $name => $fail) {
    raise(SIGTERM);
    try {
        $fail();
    } catch (ValueError) {
    }
    show($name, [blocked(), ready_now($context), delivered($handle)]);
}
?>
--EXPECT--
pcntl_exec: [[SIGTERM], [handle=Signal], [SIGTERM]]
an exception: [[SIGTERM], [handle=Signal], [SIGTERM]]
