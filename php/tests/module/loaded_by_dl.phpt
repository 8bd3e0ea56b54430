--TEST--
Each request can load io_poll with dl(), and starts with the engine's own classes
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless(is_readable('/proc/self/maps') && str_contains(file_get_contents('/proc/self/maps'), '/io_poll.so'), 'needs a shared io_poll');
?>
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

if ($argc === 1) {
    preg_match('#(/.*)/io_poll\.so$#m', file_get_contents('/proc/self/maps'), $match);
    $arguments = [PHP_BINARY, '-n', '-d', "extension_dir=$match[1]", '--repeat', '2', __FILE__, 'request'];
    // glibc overwrites freed memory, so a use after free at shutdown changes the exit status.
    passthru('MALLOC_PERTURB_=165 ' . implode(' ', array_map(escapeshellarg(...), $arguments)), $exit_status);
    show('exit status', $exit_status);
    exit;
}
show('has the classes of its PHP version', class_exists('Io\Poll\Context') === (PHP_VERSION_ID >= 80600));
dl('io_poll');
show('Context is from', (new ReflectionClass('Io\Poll\Context'))->getExtensionName());
?>
--EXPECT--
Executing for the first time...
has the classes of its PHP version: true
Context is from: io_poll
Finished execution, repeating...
has the classes of its PHP version: true
Context is from: io_poll
exit status: 0
