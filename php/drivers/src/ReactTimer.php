<?php

// SPDX-License-Identifier: BSD-3-Clause

declare(strict_types=1);

namespace PhpPoll\Driver;

use PhpPoll\Internal\ReactTimerBase;
use React\EventLoop\TimerInterface;

/** @internal */
final class ReactTimer extends ReactTimerBase implements TimerInterface
{
}
