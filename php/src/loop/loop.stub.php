<?php

// SPDX-License-Identifier: BSD-3-Clause

/**
 * After a change, run build/gen_stub.php of PHP 8.4 or later on this file, and commit the result.
 * @generate-class-entries
 * @generate-legacy-arginfo 80200
 */

// The frameworks' methods are PHP code, which accepts surplus arguments, and applications rely on
// that: defer($driver->stop(...)) passes an identifier to stop(). Hence `...$ignored`.
namespace PhpPoll {
    /**
     * The native event loop, with the semantics of Revolt's Driver interface. A subclass supplies
     * the framework's errors, as PhpPoll\Driver\RevoltDriver of php-poll/drivers does.
     * @strict-properties
     * @not-serializable
     */
    abstract class EventLoop
    {
        /** $suspensionClass names the subclass of Suspension that getSuspension() instantiates. */
        protected function __construct(string $suspensionClass)
        {
        }

        /** Runs until stop() is called or no enabled, referenced callback is left. */
        final public function run(mixed ...$ignored): void
        {
        }

        /** Ends run() after the current iteration. */
        final public function stop(mixed ...$ignored): void
        {
        }

        final public function isRunning(mixed ...$ignored): bool
        {
        }

        /** Returns the suspension of the current fiber, or of {main}. */
        public function getSuspension(): Suspension
        {
        }

        /** Calls $closure(...$args) before the next callback. */
        final public function queue(\Closure $closure, mixed ...$args): void
        {
        }

        /** Calls $closure($callbackId) once, in the next iteration. */
        final public function defer(\Closure $closure, mixed ...$ignored): string
        {
        }

        /** Calls $closure($callbackId) once, $delay seconds from now. */
        final public function delay(float $delay, \Closure $closure, mixed ...$ignored): string
        {
        }

        /** Calls $closure($callbackId) $interval seconds from now, and from the start of each call. */
        final public function repeat(float $interval, \Closure $closure, mixed ...$ignored): string
        {
        }

        /** Calls $closure($callbackId, $stream) in each iteration in which $stream is readable. */
        final public function onReadable(mixed $stream, \Closure $closure, mixed ...$ignored): string
        {
        }

        /** Calls $closure($callbackId, $stream) in each iteration in which $stream is writable. */
        final public function onWritable(mixed $stream, \Closure $closure, mixed ...$ignored): string
        {
        }

        /** Calls $closure($callbackId, $signal) for each delivery of $signal. */
        public function onSignal(int $signal, \Closure $closure): string
        {
        }

        final public function enable(string $callbackId, mixed ...$ignored): string
        {
        }

        final public function disable(string $callbackId, mixed ...$ignored): string
        {
        }

        final public function reference(string $callbackId, mixed ...$ignored): string
        {
        }

        /** The callback no longer keeps run() from returning. */
        final public function unreference(string $callbackId, mixed ...$ignored): string
        {
        }

        final public function cancel(string $callbackId, mixed ...$ignored): void
        {
        }

        /** $errorHandler receives, in a new fiber, each Throwable that a callback throws. */
        final public function setErrorHandler(?\Closure $errorHandler, mixed ...$ignored): void
        {
        }

        final public function getErrorHandler(mixed ...$ignored): ?\Closure
        {
        }

        /** Returns the identifiers of all callbacks, oldest first. */
        final public function getIdentifiers(mixed ...$ignored): array
        {
        }

        /** Returns "Defer", "Delay", "Repeat", "Readable", "Writable" or "Signal". */
        final protected function getTypeName(string $callbackId, mixed ...$ignored): string
        {
        }

        final public function isEnabled(string $callbackId, mixed ...$ignored): bool
        {
        }

        final public function isReferenced(string $callbackId, mixed ...$ignored): bool
        {
        }

        abstract protected function throwInvalidIdentifier(string $callbackId): never;

        abstract protected function throwNonNullReturn(string $callbackId, \Closure $closure): never;

        /** Throws what {main} is to receive. $closure is null if a resumed fiber threw $throwable. */
        abstract protected function throwUncaught(\Throwable $throwable, ?\Closure $closure, bool $isHandler): never;

        /** The loop has ended without resuming {main}. $fibers lists the fibers that have a suspension. */
        abstract protected function throwDeadlock(array $fibers): never;

        /** Called after a callback if the current fiber is weakly referenced. */
        abstract protected function clearFiberLocals(): void;
    }

    /**
     * Suspends one fiber, or runs the loop while {main} waits.
     * @strict-properties
     * @not-serializable
     */
    abstract class Suspension
    {
        private function __construct()
        {
        }

        final public function suspend(mixed ...$ignored): mixed
        {
        }

        final public function resume(mixed $value = null, mixed ...$ignored): void
        {
        }

        final public function throw(\Throwable $throwable, mixed ...$ignored): void
        {
        }
    }
}

// The native halves of the classes in php-poll/drivers. Only that package may use them.
namespace PhpPoll\Internal {
    /**
     * The body of the fibers of PhpPoll\EventLoop.
     * @strict-properties
     * @not-serializable
     */
    final class Dispatcher
    {
        private function __construct()
        {
        }

        private static function run(): void
        {
        }
    }

    /**
     * The methods of React\EventLoop\LoopInterface.
     * @strict-properties
     * @not-serializable
     */
    abstract class ReactLoopBase
    {
        /** $timerClass names the subclass of ReactTimerBase that the timer methods instantiate. */
        protected function __construct(string $timerClass)
        {
        }

        final public function addReadStream(mixed $stream, mixed $listener, mixed ...$ignored): void
        {
        }

        final public function addWriteStream(mixed $stream, mixed $listener, mixed ...$ignored): void
        {
        }

        final public function removeReadStream(mixed $stream, mixed ...$ignored): void
        {
        }

        final public function removeWriteStream(mixed $stream, mixed ...$ignored): void
        {
        }

        final public function addTimer(mixed $interval, mixed $callback, mixed ...$ignored): ReactTimerBase
        {
        }

        final public function addPeriodicTimer(mixed $interval, mixed $callback, mixed ...$ignored): ReactTimerBase
        {
        }

        final public function cancelTimer(object $timer, mixed ...$ignored): void
        {
        }

        final public function futureTick(mixed $listener, mixed ...$ignored): void
        {
        }

        final public function addSignal(mixed $signal, mixed $listener, mixed ...$ignored): void
        {
        }

        final public function removeSignal(mixed $signal, mixed $listener, mixed ...$ignored): void
        {
        }

        final public function run(mixed ...$ignored): void
        {
        }

        final public function stop(mixed ...$ignored): void
        {
        }
    }

    /**
     * The methods of React\EventLoop\TimerInterface.
     * @strict-properties
     * @not-serializable
     */
    abstract class ReactTimerBase
    {
        private function __construct()
        {
        }

        final public function getInterval(mixed ...$ignored): float
        {
        }

        final public function getCallback(mixed ...$ignored): mixed
        {
        }

        final public function isPeriodic(mixed ...$ignored): bool
        {
        }
    }

    /**
     * The methods of Workerman\Events\EventInterface.
     * @strict-properties
     * @not-serializable
     */
    abstract class WorkermanLoopBase
    {
        public function __construct()
        {
        }

        final public function delay(float $delay, callable $func, array $args = [], mixed ...$ignored): int
        {
        }

        final public function repeat(float $interval, callable $func, array $args = [], mixed ...$ignored): int
        {
        }

        final public function offDelay(int $timerId, mixed ...$ignored): bool
        {
        }

        /** @implementation-alias PhpPoll\Internal\WorkermanLoopBase::offDelay */
        final public function offRepeat(int $timerId, mixed ...$ignored): bool
        {
        }

        final public function deleteAllTimer(mixed ...$ignored): void
        {
        }

        final public function getTimerCount(mixed ...$ignored): int
        {
        }

        final public function onReadable(mixed $stream, callable $func, mixed ...$ignored): void
        {
        }

        final public function onWritable(mixed $stream, callable $func, mixed ...$ignored): void
        {
        }

        final public function offReadable(mixed $stream, mixed ...$ignored): bool
        {
        }

        final public function offWritable(mixed $stream, mixed ...$ignored): bool
        {
        }

        /** While $isKeptAlive, run() waits for pcntl handlers even if no callback is left. */
        final protected function setKeptAlive(bool $isKeptAlive): void
        {
        }

        final public function run(mixed ...$ignored): void
        {
        }

        /** Cancels every callback, and ends this and any later run(). */
        public function stop(): void
        {
        }

        /** Receives each Throwable that a callback throws. */
        abstract protected function handleError(\Throwable $throwable): void;
    }
}
