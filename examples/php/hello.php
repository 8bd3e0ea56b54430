<?php

// One context waits for a timer, a child's output and the child's exit.

declare(strict_types=1);

use Io\Poll\{Context, Event, ProcessHandle, TimerHandle};
use Time\Duration;

$child = proc_open('sleep 0.25; echo hello; sleep 0.25; exit 3', [1 => ['pipe', 'w']], $pipes);

$context = new Context();
$context->add(new TimerHandle(Duration::fromMilliseconds(100), periodic: true), [Event::Timer], 'tick');
$context->add(StreamPollWeakHandle::create($pipes[1]), [Event::Read, Event::OneShot], 'output');
$exit = $context->add(ProcessHandle::fromProcess($child), [Event::Process], 'exit');

echo 'Waiting on ', $context->getBackend()->name, "\n";
while (!$exit->hasTriggered(Event::Process)) {
    foreach ($context->wait() as $watcher) {
        echo match ($watcher->getData()) {
            'tick' => "tick\n",
            'output' => 'The child says ' . fgets($pipes[1]),
            'exit' => "The child has exited\n",
        };
    }
}
echo 'Its exit code is ', proc_close($child), "\n";
