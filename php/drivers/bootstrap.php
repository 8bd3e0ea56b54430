<?php

// SPDX-License-Identifier: BSD-3-Clause

declare(strict_types=1);

if (class_exists(PhpPoll\EventLoop::class, false) && getenv('PHP_POLL_DRIVERS') !== '0') {
    PhpPoll\Driver\Installer::register();
}
