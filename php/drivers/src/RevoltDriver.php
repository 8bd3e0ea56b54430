<?php

// SPDX-License-Identifier: BSD-3-Clause

declare(strict_types=1);

namespace PhpPoll\Driver;

use PhpPoll\EventLoop;
use Revolt\EventLoop\CallbackType;
use Revolt\EventLoop\Driver;
use Revolt\EventLoop\FiberLocal;
use Revolt\EventLoop\InvalidCallbackError;
use Revolt\EventLoop\UncaughtThrowable;
use Revolt\EventLoop\UnsupportedFeatureException;

/** Revolt's driver, and so Amp's. The inherited methods are native. */
final class RevoltDriver extends EventLoop implements Driver
{
    public function __construct()
    {
        parent::__construct(RevoltSuspension::class);
    }

    public function getSuspension(): RevoltSuspension
    {
        return parent::getSuspension();
    }

    public function onSignal(int $signal, \Closure $closure): string
    {
        try {
            return parent::onSignal($signal, $closure);
        } catch (\Error $error) {
            throw new UnsupportedFeatureException($error->getMessage(), previous: $error);
        }
    }

    public function getType(string $callbackId): CallbackType
    {
        return constant(CallbackType::class . '::' . $this->getTypeName($callbackId));
    }

    public function getHandle(): null
    {
        return null;
    }

    /** @return array<string, array{type: CallbackType, enabled: bool, referenced: bool}> */
    public function __debugInfo(): array
    {
        $callbacks = [];
        foreach ($this->getIdentifiers() as $callbackId) {
            $callbacks[$callbackId] = [
                'type' => $this->getType($callbackId),
                'enabled' => $this->isEnabled($callbackId),
                'referenced' => $this->isReferenced($callbackId),
            ];
        }
        return $callbacks;
    }

    protected function throwInvalidIdentifier(string $callbackId): never
    {
        throw InvalidCallbackError::invalidIdentifier($callbackId);
    }

    protected function throwNonNullReturn(string $callbackId, \Closure $closure): never
    {
        throw InvalidCallbackError::nonNullReturn($callbackId, $closure);
    }

    protected function throwUncaught(\Throwable $throwable, ?\Closure $closure, bool $isHandler): never
    {
        throw match (true) {
            $throwable instanceof UncaughtThrowable => $throwable,
            $isHandler => UncaughtThrowable::throwingErrorHandler($closure, $throwable),
            default => UncaughtThrowable::throwingCallback($closure ?? $this->run(...), $throwable),
        };
    }

    /** @param list<\Fiber> $fibers */
    protected function throwDeadlock(array $fibers): never
    {
        $message = 'Event loop terminated without resuming the current suspension (the cause is either a '
            . 'fiber deadlock, or an incorrectly unreferenced/canceled watcher):';
        foreach ($fibers as $fiber) {
            $message .= "\n";
            foreach ((new \ReflectionFiber($fiber))->getTrace(DEBUG_BACKTRACE_IGNORE_ARGS) as $depth => $frame) {
                $location = isset($frame['file']) ? "{$frame['file']}:{$frame['line']} " : '';
                $scope = ($frame['class'] ?? '') . ($frame['type'] ?? '');
                $message .= "\n#$depth $location$scope{$frame['function']}()";
            }
        }
        throw new \Error($message);
    }

    protected function clearFiberLocals(): void
    {
        FiberLocal::clear();
    }
}
