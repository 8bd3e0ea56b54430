<?php

declare(strict_types=1);

namespace Example;

use Exception;
use Time\Duration;

require_once __DIR__ . '/Scheduler.php';

class ConnectionFailed extends Exception {}

final class MessageTooLong extends ConnectionFailed {}

/** A socket whose calls suspend the task, where PHP's would block the process. */
final class Connection
{
    private string $received = '';

    /** @param resource $stream */
    public function __construct(private readonly Scheduler $scheduler, private readonly mixed $stream)
    {
        stream_set_blocking($stream, false);
    }

    /** Give it a numeric address, because PHP blocks while it resolves a name. */
    public static function open(Scheduler $scheduler, string $address): self
    {
        $flags = STREAM_CLIENT_CONNECT | STREAM_CLIENT_ASYNC_CONNECT;
        $stream = @stream_socket_client("tcp://$address", $code, $message, flags: $flags)
            ?: throw new ConnectionFailed("Cannot connect to $address: $message");
        $scheduler->writable($stream);
        if (stream_socket_get_name($stream, remote: true) === false) {
            throw new ConnectionFailed("Cannot connect to $address");
        }
        return new self($scheduler, $stream);
    }

    /** What comes before the next $delimiter. It gives up once $limit bytes have come without one. */
    public function readUntil(string $delimiter, int $limit = 16_384): string
    {
        while (!str_contains($this->received, $delimiter)) {
            if (strlen($this->received) >= $limit) {
                throw new MessageTooLong('The message is too long');
            }
            $this->scheduler->readable($this->stream);
            $chunk = (string) @fread($this->stream, 8192);
            if ($chunk === '' && feof($this->stream)) {
                throw new ConnectionFailed('The peer has closed the connection');
            }
            $this->received .= $chunk;
        }
        [$message, $this->received] = explode($delimiter, $this->received, 2);
        return $message;
    }

    public function write(string $data): void
    {
        while (($written = @fwrite($this->stream, $data)) !== strlen($data)) {
            if ($written === false) {
                throw new ConnectionFailed('The peer has closed the connection');
            }
            $data = substr($data, $written);
            $this->scheduler->writable($this->stream);
        }
    }

    /**
     * Sends EOF, discards input until the peer's EOF or for one second, and closes the socket.
     * Closing with unread input would reset the connection, and the peer could lose our output.
     */
    public function close(): void
    {
        @stream_socket_shutdown($this->stream, STREAM_SHUT_WR);
        try {
            $this->scheduler->timeout(Duration::fromSeconds(1), function (): void {
                do {
                    $this->scheduler->readable($this->stream);
                } while (@fread($this->stream, 65_536) !== false && !feof($this->stream));
            });
        } catch (TimedOut) {
            // The peer has not closed its end.
        } finally {
            fclose($this->stream);
        }
    }
}
