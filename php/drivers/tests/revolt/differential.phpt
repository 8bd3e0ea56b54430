--TEST--
Seeded random programs behave as on Revolt's StreamSelectDriver
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
require __DIR__ . '/../support/autoload.inc';

use Revolt\EventLoop\{Driver, FiberLocal};

// Performs random operations from {main} and from each callback, and logs all that it observes.
// Nothing depends on time: timers are due at once or never. Revolt leaves the order among
// streams open, so a program reads one stream and writes one.
final class RandomProgram
{
    private array $log = [];
    private array $ids = [];
    private array $suspensions = [];
    private int $remainingSteps = 400;
    private bool $canSendSignal = false;
    private Random\Randomizer $random;
    private FiberLocal $local;
    private $reader, $writer, $watchedForWriting;

    public function __construct(private Driver $driver, int $seed)
    {
        $this->random = new Random\Randomizer(new Random\Engine\Mt19937($seed));
        $this->local = new FiberLocal(fn() => 'unset');
        [$this->reader, $this->writer] = create_socket_pair();
        // stream_select() reports no writable stream while a read buffer has data.
        stream_set_read_buffer($this->reader, 0);
        $this->watchedForWriting = $seed % 2 ? $this->reader : $this->writer;
    }

    public function run(): array
    {
        $driver = $this->driver;
        $driver->unreference($driver->onSignal(SIGUSR1, function (): void {
            $this->canSendSignal = true;
        }));
        $driver->unreference($driver->defer(function (): void {
            $this->canSendSignal = true;
        }));
        // Logs each iteration, keeps the loop from blocking, and ends the program.
        $driver->unreference($driver->repeat(0, function () use ($driver): void {
            $this->log[] = 'iteration';
            --$this->remainingSteps > 0 || $driver->stop();
        }));
        while ($this->remainingSteps > 0) {
            $this->performSteps(6);
            $this->logResult('run', $driver->run(...));
            $this->log[] = ['running', $driver->isRunning()];
        }
        pcntl_signal_dispatch();
        array_map($driver->cancel(...), $driver->getIdentifiers());
        return $this->log;
    }

    private function logResult(string $label, Closure $action): void
    {
        try {
            $result = $action();
        } catch (Throwable $error) {
            $result = [$error::class, $error->getCode(), $error->getPrevious()?->getCode()];
        }
        $this->log[] = [$label, $result];
    }

    private function createCallback(): Closure
    {
        $name = $this->remainingSteps;
        return function (mixed $id, mixed $source = null) use ($name): ?int {
            $this->log[] = ['call', $name, array_search($id, $this->ids, true), get_debug_type($source), $this->local->get()];
            $this->local->set($name);
            $this->performSteps(3);
            switch ($this->random->getInt(0, 24)) {
                case 0:
                    throw new Exception('', $name);
                case 1:
                    return $name;
                case 2:
                case 3:
                case 4:
                    $this->logResult('suspend', ($this->suspensions[] = $this->driver->getSuspension())->suspend(...));
                    $this->log[] = ['resumed', $name, $this->local->get()];
                    $this->performSteps(2);
            }
            return null;
        };
    }

    private function performSteps(int $maxCount): void
    {
        for ($count = $this->random->getInt(1, $maxCount); $count > 0 && $this->remainingSteps-- > 0; $count--) {
            $operation = $this->random->getInt(0, 26);
            $this->logResult("operation $operation", fn() => $this->performOperation($operation));
        }
    }

    private function performOperation(int $operation): mixed
    {
        $driver = $this->driver;
        $id = $this->ids[count($this->ids) - $this->random->getInt(1, 8)] ?? 'unknown';
        if ($operation < 8) {
            $callback = $this->createCallback();
            return array_push($this->ids, match ($operation) {
                0, 1 => $driver->defer($callback),
                2 => $driver->delay(0, $callback),
                3 => $driver->delay(1000, $callback),
                4 => $driver->repeat(0, $callback),
                5 => $driver->onReadable($this->reader, $callback),
                6 => $driver->onWritable($this->watchedForWriting, $callback),
                7 => $driver->onSignal(SIGUSR1, $callback),
            });
        }
        return match ($operation) {
            8, 9 => $driver->queue($this->createCallback(), 'microtask'),
            10, 11 => $driver->enable($id) === $id,
            12, 13 => $driver->disable($id) === $id,
            14, 15 => $driver->cancel($id),
            16 => $driver->reference($id) === $id,
            17 => $driver->unreference($id) === $id,
            18 => [$driver->getType($id)->name, $driver->isEnabled($id), $driver->isReferenced($id)],
            19 => array_keys(array_intersect($this->ids, $driver->getIdentifiers())),
            20 => fwrite($this->writer, 'xy'),
            21 => fread($this->reader, 1),
            22 => $this->canSendSignal && !($this->canSendSignal = false) && posix_kill(getmypid(), SIGUSR1),
            23 => array_shift($this->suspensions)?->resume($this->remainingSteps),
            24 => array_pop($this->suspensions)?->throw(new Exception('', $this->remainingSteps)),
            25 => $this->random->getInt(0, 3) ? null : $driver->stop(),
            26 => $driver->setErrorHandler($this->random->getInt(0, 2) ? $this->handleError(...) : null),
        };
    }

    private function handleError(Throwable $error): void
    {
        $this->log[] = ['error', $error::class, $error->getCode()];
        $this->performSteps(2);
        $this->random->getInt(0, 4) || throw $error;
    }
}

$callCount = 0;
for ($seed = 1; $seed <= (getenv('SEED_COUNT') ?: 200); $seed++) {
    $expected = (new RandomProgram(new Driver\StreamSelectDriver(), $seed))->run();
    $actual = (new RandomProgram(new PhpPoll\Driver\RevoltDriver(), $seed))->run();
    $callCount += count(array_keys(array_column($actual, 0), 'call'));
    if ($actual !== $expected) {
        for ($index = 0; ($actual[$index] ?? null) === ($expected[$index] ?? null); $index++);
        echo "seed $seed differs at entry $index\n";
        foreach (compact('expected', 'actual') as $name => $log) {
            echo "$name: ", json_encode(array_slice($log, max(0, $index - 8), 12), JSON_PARTIAL_OUTPUT_ON_ERROR), "\n";
        }
        break;
    }
}
print_result('more than 10,000 calls', fn() => $callCount > 10_000);
?>
--EXPECT--
more than 10,000 calls: true
