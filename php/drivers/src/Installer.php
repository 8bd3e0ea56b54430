<?php

// SPDX-License-Identifier: BSD-3-Clause

declare(strict_types=1);

namespace PhpPoll\Driver;

use React\EventLoop\Loop;
use Revolt\EventLoop;
use Revolt\EventLoop\Driver\TracingDriver;
use Workerman\Worker;

/**
 * Selects the native loop for each framework when the application first uses that framework.
 *
 * @internal
 */
final class Installer
{
    /** The class through which each framework selects its loop. */
    private const ENTRY_CLASSES = [EventLoop::class, Loop::class, Worker::class];

    private const FATAL_ERRORS = E_ERROR | E_PARSE | E_CORE_ERROR | E_COMPILE_ERROR | E_USER_ERROR
        | E_RECOVERABLE_ERROR;

    /** @var array<string, true> the entry classes for which loadClass() is running */
    private static array $loadingClasses = [];

    public static function register(): void
    {
        spl_autoload_register([self::class, 'loadClass'], prepend: true);
        foreach (self::ENTRY_CLASSES as $class) {
            self::installIfLoaded($class);
        }
    }

    /** An autoloader that leaves the loading of $class to the other autoloaders. */
    public static function loadClass(string $class): void
    {
        // The list of autoloaders includes this one, possibly inside a wrapper.
        if (!in_array($class, self::ENTRY_CLASSES, true) || isset(self::$loadingClasses[$class])) {
            return;
        }
        self::$loadingClasses[$class] = true;
        try {
            foreach (spl_autoload_functions() as $autoloader) {
                if (!class_exists($class, false)) {
                    $autoloader($class);
                }
            }
        } finally {
            unset(self::$loadingClasses[$class]);
        }
        self::installIfLoaded($class);
    }

    private static function installIfLoaded(string $class): void
    {
        if (class_exists($class, false)) {
            match ($class) {
                EventLoop::class => self::installRevoltDriver(),
                Loop::class => self::installReactLoop(),
                Worker::class => Worker::$eventLoopClass ??= WorkermanLoop::class,
            };
        }
    }

    /** Does not set REVOLT_DRIVER, which a child process without this package would inherit. */
    private static function installRevoltDriver(): void
    {
        if (getenv('REVOLT_DRIVER') || (new \ReflectionProperty(EventLoop::class, 'driver'))->isInitialized()) {
            return;
        }
        $driver = new RevoltDriver();
        EventLoop::setDriver(getenv('REVOLT_DRIVER_DEBUG_TRACE') ? new TracingDriver($driver) : $driver);
    }

    /** ReactPHP runs only a loop of its own making at shutdown, so this method arranges that too. */
    private static function installReactLoop(): void
    {
        $facade = new \ReflectionClass(Loop::class);
        if ($facade->getStaticPropertyValue('instance') !== null) {
            return;
        }
        $loop = new ReactLoop();
        Loop::set($loop);
        $hasRun = false;
        $loop->futureTick(static function () use (&$hasRun): void {
            $hasRun = true;
        });
        register_shutdown_function(static function () use ($facade, $loop, &$hasRun): void {
            $hasFailed = ((error_get_last()['type'] ?? 0) & self::FATAL_ERRORS) !== 0;
            if (!$hasRun && !$hasFailed && !$facade->getStaticPropertyValue('stopped')) {
                $loop->run();
            }
        });
    }
}
