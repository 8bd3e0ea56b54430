<?php

// SPDX-License-Identifier: BSD-3-Clause

declare(strict_types=1);

namespace PhpPoll\Driver;

/**
 * @internal
 * @template T
 * @implements \Revolt\EventLoop\Suspension<T>
 */
final class RevoltSuspension extends \PhpPoll\Suspension implements \Revolt\EventLoop\Suspension
{
}
