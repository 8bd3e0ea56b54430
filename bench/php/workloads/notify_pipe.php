<?php

// SPDX-License-Identifier: BSD-3-Clause
// notify.php, on the socket pair that a PHP 8.6 loop writes to itself.

declare(strict_types=1);

require __DIR__ . '/../harness.php';

$context = create_reused_context(101);
[$streams, $peers] = socket_pairs(101);
watch_streams($context, $streams);
[$reader, $writer] = [$streams[100], $peers[100]];

measure(5000, function () use ($context, $reader, $writer): int {
    $events = 0;
    for ($turn = 0; $turn < 5000; $turn++) {
        fwrite($writer, 'x');
        $events += count($context->wait());
        fread($reader, 1);
    }
    return $events;
});
