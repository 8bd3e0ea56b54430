--TEST--
A listener's by-reference parameter is a reference, which the JIT's type check assumes
--EXTENSIONS--
opcache
--INI--
opcache.enable_cli=1
opcache.file_update_protection=0
opcache.jit=function
opcache.jit_buffer_size=16M
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless(ini_get('opcache.jit') !== false, 'needs a PHP built with the JIT');
?>
--FILE--
<?php
require __DIR__ . '/../support/loop.inc';

// A resource that is read as a reference has its resource type in place of the value's type.
// That of a stream equals IS_FALSE.
run_listener('wrong type', fn($loop) => function (bool &$stream) use ($loop): void {
    $loop->stop();
    echo ' called';
});
?>
--EXPECT--
wrong type: TypeError open
