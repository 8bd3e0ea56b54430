<?php

// SPDX-License-Identifier: BSD-3-Clause

declare(strict_types=1);

namespace PhpPoll\Driver;

use PhpPoll\Internal\ReactLoopBase;
use React\EventLoop\LoopInterface;

/** ReactPHP's loop, for versions 1 and 3. The inherited methods are native. */
final class ReactLoop extends ReactLoopBase implements LoopInterface
{
    public function __construct()
    {
        parent::__construct(ReactTimer::class);
        // ReactPHP's default loop does this too, and applications' own handlers rely on it.
        if (function_exists('pcntl_async_signals')) {
            pcntl_async_signals(true);
        }
    }
}
