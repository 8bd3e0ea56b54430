--TEST--
A handle that an error handler takes from its unfinished constructor is safe to use
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, ProcessHandle, TimerHandle};

$stolen = [];
set_error_handler(function () use (&$stolen) {
    $stolen[] = debug_backtrace()[1]['object'];
    throw new RuntimeException();
});
foreach ([fn() => new TimerHandle(ms(1), null), fn() => new ProcessHandle(null)] as $construct) {
    try {
        $construct();
    } catch (RuntimeException) {
    }
}
foreach ($stolen as $handle) {
    $getters = preg_grep('/^(get|is)/', get_class_methods($handle));
    foreach ([...array_map(fn($name) => $handle->$name(...), $getters), fn() => watch_handle(new Context(), $handle)] as $use) {
        try {
            $use();
        } catch (Throwable) {
        }
    }
    show('survived', $handle);
}
?>
--EXPECT--
survived: Io\Poll\TimerHandle
survived: Io\Poll\ProcessHandle
