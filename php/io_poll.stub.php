<?php

// SPDX-License-Identifier: BSD-3-Clause

/**
 * After a change, run build/gen_stub.php of PHP 8.4 or later on this file, and commit the result.
 * @generate-class-entries
 * @generate-legacy-arginfo 80200
 */

namespace Time {
    /** @strict-properties */
    class TimeException extends \Exception {}

    /**
     * A signed length of time, exact to the nanosecond.
     * @strict-properties
     */
    final readonly class Duration
    {
        public readonly int $seconds;
        public readonly int $nanoseconds;
        public readonly bool $negative;

        private function __construct() {}

        public function __unserialize(array $data): void {}

        public static function fromSeconds(int $seconds, int $nanoseconds = 0): Duration {}

        public static function fromNanoseconds(int $nanoseconds): Duration {}

        public static function fromMicroseconds(int $microseconds): Duration {}

        public static function fromMilliseconds(int $milliseconds): Duration {}

        public static function fromMinutes(int $minutes): Duration {}

        public static function fromHours(int $hours): Duration {}

        /** Takes whole hours, minutes and seconds, such as "PT1H30M". */
        public static function fromIso8601DurationString(string $specification): Duration {}

        public function negate(): Duration {}

        public function absolute(): Duration {}

        public function add(Duration $duration): Duration {}

        public function sub(Duration $duration): Duration {}

        public function multiplyBy(int $factor): Duration {}

        /** Rounds toward zero. */
        public function divideBy(int $divisor): Duration {}

        public static function compare(Duration $a, Duration $b): int {}
    }
}

namespace Io {
    class IoException extends \Exception {}
}

namespace Io\Poll {
    /** Something that a Context can watch. Only extensions may implement it. */
    interface Handle {}

    class PollException extends \Io\IoException {}

    /** The exception's code is one of these constants. */
    abstract class FailedPollOperationException extends PollException
    {
        public const int ERROR_NONE = 0;
        public const int ERROR_SYSTEM = 1;
        public const int ERROR_NOMEM = 2;
        public const int ERROR_INVALID = 3;
        public const int ERROR_EXISTS = 4;
        public const int ERROR_NOTFOUND = 5;
        public const int ERROR_TIMEOUT = 6;
        public const int ERROR_INTERRUPTED = 7;
        public const int ERROR_PERMISSION = 8;
        public const int ERROR_TOOBIG = 9;
        public const int ERROR_AGAIN = 10;
        public const int ERROR_NOSUPPORT = 11;
    }

    class FailedContextInitializationException extends FailedPollOperationException {}

    class FailedHandleAddException extends FailedPollOperationException {}

    class FailedWatcherModificationException extends FailedPollOperationException {}

    class FailedPollWaitException extends FailedPollOperationException {}

    class BackendUnavailableException extends PollException {}

    class InactiveWatcherException extends PollException {}

    class HandleAlreadyWatchedException extends PollException {}

    class InvalidHandleException extends PollException {}

    /** A kernel interface. Auto is the best one that the system has. */
    enum Backend
    {
        case Auto;
        case Poll;
        case Epoll;
        case Kqueue;
        case EventPorts;
        case WSAPoll;

        /** @return list<Backend> */
        public static function getAvailableBackends(): array {}

        public function isAvailable(): bool {}

        public function supportsEdgeTriggering(): bool {}

        public function supportsPriority(): bool {}

        public function supportsProcessHandles(): bool {}

        public function supportsSignalHandles(): bool {}
    }

    /** OneShot and EdgeTriggered are modes, and never reported. Error and HangUp come unasked. */
    enum Event
    {
        case Read;
        case Write;
        case Error;
        case HangUp;
        case ReadHangUp;
        case OneShot;
        case EdgeTriggered;
        case Priority;
        case Timer;
        case Notify;
        case Signal;
        case Process;
    }

    /** A handle that does not keep its stream or socket open. */
    interface WeakHandle extends Handle {}

    /**
     * One handle in one context, as Context::add() returns it.
     * @strict-properties
     * @not-serializable
     */
    final class Watcher
    {
        final private function __construct() {}

        public function getHandle(): Handle {}

        /** @return list<Event> */
        public function getWatchedEvents(): array {}

        /** @return list<Event> */
        public function getTriggeredEvents(): array {}

        public function getData(): mixed {}

        public function hasTriggered(Event $event): bool {}

        public function isActive(): bool {}

        /**
         * As modifyEvents(), and replaces the data if it is given.
         * @param list<Event> $events
         */
        public function modify(array $events, mixed $data = null): void {}

        /**
         * Also re-arms a one-shot watcher, and restarts a timer.
         * @param list<Event> $events
         */
        public function modifyEvents(array $events): void {}

        public function modifyData(mixed $data): void {}

        public function remove(): void {}
    }

    /**
     * @strict-properties
     * @not-serializable
     */
    final class Context
    {
        public function __construct(Backend $backend = Backend::Auto) {}

        /** @param list<Event> $events */
        public function add(Handle $handle, array $events, mixed $data = null): Watcher {}

        /**
         * The watchers that are ready, or none once the timeout has passed.
         * @return list<Watcher>
         */
        public function wait(?\Time\Duration $timeout = null, ?int $maxEvents = null): array {}

        public function getBackend(): Backend {}

        /** The next wait() calls it with each Watcher that was lost to a close. */
        public function onWatcherRemoved(?callable $callback = null): void {}

        /**
         * A stream for an outer loop to watch: it is readable whenever wait() has work. It carries
         * no data, and closes with the context. A backend without a descriptor, such as Poll,
         * throws FailedContextInitializationException with ERROR_NOSUPPORT.
         * @return resource
         */
        public function getStream() {}

        /** How long an outer loop may sleep before wait() has work that is due; null is no limit. */
        public function getTimeout(): ?\Time\Duration {}
    }

    /**
     * Watched with Event::Timer. The time counts from Context::add().
     * @strict-properties
     * @not-serializable
     */
    final class TimerHandle implements Handle
    {
        public function __construct(\Time\Duration $timeout, bool $periodic = false) {}

        public function getTimeout(): \Time\Duration {}

        public function isPeriodic(): bool {}
    }

    /**
     * Watched with Event::Signal. Until it is closed, its signals run no handler or default action.
     * @strict-properties
     * @not-serializable
     */
    final class SignalHandle implements Handle
    {
        /** @param list<int> $signals */
        public function __construct(array $signals) {}

        /** @return list<int> */
        public function getSignals(): array {}

        /**
         * Takes the deliveries that waits have recorded, in the order in which they were read.
         * @return list<int>
         */
        public function getDelivered(): array {}

        /** Gives the signals back at once, as the destructor does, and invalidates the watchers. */
        public function close(): void {}
    }

    /**
     * Watched with Event::Process, which comes once, when the process has exited.
     * @strict-properties
     * @not-serializable
     */
    final class ProcessHandle implements Handle
    {
        public function __construct(int $pid) {}

        /** @param resource $process from proc_open() */
        public static function fromProcess($process): static {}

        public function getPid(): int {}

        /** A child's status for pcntl_wexitstatus() and the like, once a wait has seen the exit. */
        public function getStatus(): ?int {}
    }

    /**
     * Watched with Event::Notify, which is reported from notify() until clear().
     * @strict-properties
     * @not-serializable
     */
    final class NotifyHandle implements Handle
    {
        public function __construct() {}

        public function notify(): void {}

        public function clear(): void {}
    }

    /**
     * Lets one context watch another: Event::Read is reported while the inner wait() has work.
     * @strict-properties
     * @not-serializable
     */
    final class ContextHandle implements Handle
    {
        public function __construct(Context $context) {}

        public function getContext(): Context {}
    }
}

namespace {
    /**
     * @strict-properties
     * @not-serializable
     */
    final class StreamPollHandle implements Io\Poll\Handle
    {
        /** @param resource $stream */
        public function __construct($stream) {}

        /** @return resource */
        public function getStream() {}

        /** False once the stream is closed or at its end. */
        public function isValid(): bool {}
    }

    /**
     * @strict-properties
     * @not-serializable
     */
    final class StreamPollWeakHandle implements Io\Poll\WeakHandle
    {
        private function __construct() {}

        /**
         * The same object on every call, for as long as the stream is open.
         * @param resource $stream
         */
        public static function create($stream): static {}

        /** @return resource|null */
        public function getStream(): mixed {}

        /** False for a stream that an extension keeps to itself. */
        public function isExposed(): bool {}

        /** False once the stream is closed. */
        public function isValid(): bool {}
    }

    /**
     * @strict-properties
     * @not-serializable
     */
    final class SocketPollHandle implements Io\Poll\Handle
    {
        public function __construct(Socket $socket) {}

        public function getSocket(): Socket {}

        public function isValid(): bool {}
    }

    /**
     * @strict-properties
     * @not-serializable
     */
    final class SocketPollWeakHandle implements Io\Poll\WeakHandle
    {
        private function __construct() {}

        /** The same object on every call, for as long as the socket is open. */
        public static function create(Socket $socket): static {}

        public function getSocket(): ?Socket {}

        public function isValid(): bool {}
    }
}
