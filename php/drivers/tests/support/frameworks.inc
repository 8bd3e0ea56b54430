<?php
// Loads the frameworks from PHP_POLL_FRAMEWORKS, or else Debian's Revolt and doubles of the others.
// scripts/checks/drivers sets the variables.
if (getenv('PHP_POLL_FRAMEWORKS')) {
    require getenv('PHP_POLL_FRAMEWORKS');
} else {
    require getenv('REVOLT_AUTOLOAD');
    spl_autoload_register(function (string $class): void {
        $file = __DIR__ . '/doubles/' . strtr($class, '\\', '/') . '.php';
        is_file($file) && require $file;
    });
}
