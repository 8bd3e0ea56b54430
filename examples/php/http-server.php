<?php

// Usage: php http-server.php [PORT]
// A keep-alive HTTP server on loopback, with a task for each connection. It answers GET for /,
// /slow, /child and /status. SIGUSR1 prints the status, and SIGINT or SIGTERM stops it. It takes
// the signals' names from pcntl.

declare(strict_types=1);

namespace Example;

use Io\Poll\{FailedPollOperationException, SignalHandle};
use Time\Duration;

require __DIR__ . '/scheduler/Connection.php';

final class HttpServer
{
    /** @var array<int, Task> by the resource id of their connection */
    private array $clients = [];
    private int $requests = 0;

    /** @param resource $listener */
    public function __construct(private readonly Scheduler $scheduler, private readonly mixed $listener) {}

    public function runUntilSignalled(SignalHandle $signals): void
    {
        $acceptor = $this->scheduler->spawn($this->acceptClients(...));
        while (array_diff($this->scheduler->signals($signals), [SIGUSR1]) === []) {
            echo $this->status();
        }
        foreach ([$acceptor, ...$this->clients] as $task) {
            $task->cancel();
        }
    }

    private function acceptClients(): never
    {
        $spareFile = fopen('/dev/null', 'r');
        while (true) {
            $this->scheduler->readable($this->listener);
            for ($accepted = 0; $stream = @stream_socket_accept($this->listener, 0); $accepted++) {
                $this->startClient($stream);
            }
            if ($accepted === 0) {
                $spareFile = $this->acceptWithSpareDescriptor($spareFile);
            }
        }
    }

    /**
     * Handles a readable listener whose accept() fails, usually with EMFILE: closes $spareFile to
     * get a descriptor, and answers 503 if no other is free.
     *
     * @param resource|false $spareFile
     * @return resource|false the next spare file
     */
    private function acceptWithSpareDescriptor(mixed $spareFile): mixed
    {
        if ($spareFile) {
            fclose($spareFile);
        }
        $stream = @stream_socket_accept($this->listener, 0);
        $spareFile = @fopen('/dev/null', 'r');
        if (!$stream) {
            // The listener stays readable, so an immediate retry would be a busy loop.
            $this->scheduler->sleep(Duration::fromMilliseconds(100));
        } elseif ($spareFile) {
            $this->startClient($stream);
        } else {
            @fwrite($stream, self::formatResponse('503 Service Unavailable', "Out of file descriptors\n", false));
            (new Connection($this->scheduler, $stream))->close();
        }
        return $spareFile ?: @fopen('/dev/null', 'r');
    }

    /** @param resource $stream */
    private function startClient(mixed $stream): void
    {
        $this->clients[get_resource_id($stream)] = $this->scheduler->spawn(fn(): null => $this->serve($stream));
    }

    /** @param resource $stream */
    private function serve(mixed $stream): void
    {
        $connection = new Connection($this->scheduler, $stream);
        $exchange = fn(): bool => $this->exchange($connection);
        try {
            while ($this->scheduler->timeout(Duration::fromSeconds(30), $exchange));
        } catch (MessageTooLong) {
            @fwrite($stream, self::formatResponse('431 Request Header Fields Too Large', "The header is too long\n", false));
        } catch (ConnectionFailed | TimedOut | Cancelled) {
            // There is no request to answer.
        }
        unset($this->clients[get_resource_id($stream)]);
        $connection->close();
    }

    /** Answers one request, and tells whether the connection stays open. */
    private function exchange(Connection $connection): bool
    {
        $head = $connection->readUntil("\r\n\r\n");
        $understood = preg_match('~^GET (\S+) HTTP/1\.([01])(\r\n|$)~', $head, $request)
            && !preg_match('~^(Content-Length:(?![ \t]*0+[ \t]*\r?$)|Transfer-Encoding:)~im', $head);
        $keepAlive = $understood && $request[2] === '1' && !preg_match('~^Connection:.*\bclose\b~im', $head);
        [$status, $body] = $understood ? $this->route($request[1]) : ['400 Bad Request', "Only GET, without a body\n"];

        $this->requests++;
        $connection->write(self::formatResponse($status, $body, $keepAlive));
        return $keepAlive;
    }

    private static function formatResponse(string $status, string $body, bool $keepAlive): string
    {
        return "HTTP/1.1 $status\r\nContent-Type: text/plain\r\nContent-Length: " . strlen($body) . "\r\n"
            . ($keepAlive ? '' : "Connection: close\r\n") . "\r\n$body";
    }

    /** @return array{string, string} the status and the body */
    private function route(string $path): array
    {
        return match ($path) {
            '/' => ['200 OK', "Hello\n"],
            '/slow' => $this->answerSlowly(),
            '/child' => $this->runChild(),
            '/status' => ['200 OK', $this->status()],
            default => ['404 Not Found', "Not found\n"],
        };
    }

    /** @return array{string, string} */
    private function answerSlowly(): array
    {
        $this->scheduler->sleep(Duration::fromMilliseconds(200));
        return ['200 OK', "Hello, at last\n"];
    }

    /** @return array{string, string} */
    private function runChild(): array
    {
        $process = @proc_open(['true'], [], $pipes);
        try {
            if ($process) {
                return ['200 OK', "The child's exit code is {$this->scheduler->exitCode($process)}\n"];
            }
        } catch (FailedPollOperationException) {
            // No descriptor is left for the ProcessHandle. SIGKILL keeps proc_close() from blocking.
            proc_terminate($process, SIGKILL);
            proc_close($process);
        }
        return ['503 Service Unavailable', "Cannot start a child\n"];
    }

    private function status(): string
    {
        return sprintf("connections=%d requests=%d memory=%d\n", count($this->clients), $this->requests, memory_get_usage());
    }
}

$options = stream_context_create(['socket' => ['backlog' => 1024, 'tcp_nodelay' => true]]);
$listener = stream_socket_server('tcp://127.0.0.1:' . ($argv[1] ?? 8080), context: $options) ?: exit(1);
$signals = new SignalHandle([SIGINT, SIGTERM, SIGUSR1]);
echo 'Listening on http://', stream_socket_get_name($listener, remote: false), "\n";

$scheduler = new Scheduler();
$scheduler->spawn(fn(): null => (new HttpServer($scheduler, $listener))->runUntilSignalled($signals));
$scheduler->run();
echo "Stopped\n";
