<?php

// SPDX-License-Identifier: BSD-3-Clause
// Loads the frameworks that PHP_POLL_FRAMEWORKS names, and php/drivers as Composer would.

declare(strict_types=1);

require getenv('PHP_POLL_FRAMEWORKS');

spl_autoload_register(static function (string $class): void {
    if (str_starts_with($class, 'PhpPoll\\Driver\\')) {
        require __DIR__ . '/../../../php/drivers/src/' . substr(strrchr($class, '\\'), 1) . '.php';
    }
});
require __DIR__ . '/../../../php/drivers/bootstrap.php';

// Unlike the other frameworks, Workerman does not select ext-ev by itself.
if (extension_loaded('ev') && class_exists(Workerman\Worker::class)) {
    Workerman\Worker::$eventLoopClass = Workerman\Events\Ev::class;
}
