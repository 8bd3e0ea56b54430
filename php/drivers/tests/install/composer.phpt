--TEST--
Installed by Composer, the package selects the native loop lazily, unless the user chose otherwise
--FILE--
<?php
// scripts/checks/drivers has installed the package in APPLICATION_DIRECTORY.
function run_application(string $label, string $code, array $environment = [], bool $hasExtension = true): void
{
    $frameworks = __DIR__ . '/../support/frameworks.inc';
    $prelude = "use Revolt\\EventLoop; use React\\EventLoop\\Loop; use Workerman\\Worker; require '$frameworks';"
        . ($environment['BEFORE_AUTOLOAD'] ?? '') . "require '" . getenv('APPLICATION_DIRECTORY') . "/vendor/autoload.php';";
    $options = $hasExtension ? ['-d', 'extension=' . getenv('EXTENSION')] : [];
    $process = proc_open([PHP_BINARY, '-n', '-d', 'display_errors=0', ...$options, '-r', $prelude . $code], [1 => ['pipe', 'w']], $pipes, null, $environment + getenv());
    echo "$label: ", stream_get_contents($pipes[1]);
    echo ' (', proc_close($process), ")\n";
}

$select = 'Revolt\EventLoop\Driver\StreamSelectDriver';
$isOurs = 'fn($loop) => str_starts_with(is_object($loop) ? $loop::class : "$loop", "PhpPoll")';
$printChoices = "echo json_encode(array_map($isOurs, [EventLoop::getDriver(), Loop::get(), Worker::\$eventLoopClass]));";
run_application('default', $printChoices);
run_application('loaded before', $printChoices, ['BEFORE_AUTOLOAD' => 'class_exists(EventLoop::class);']);
run_application('wrapped autoloaders', 'foreach (spl_autoload_functions() as $load) { spl_autoload_unregister($load);'
    . ' spl_autoload_register(fn($class) => $load($class)); }' . $printChoices);
run_application('turned off', $printChoices, ['PHP_POLL_DRIVERS' => '0']);
run_application('no extension', $printChoices, hasExtension: false);
run_application('REVOLT_DRIVER', $printChoices, ['REVOLT_DRIVER' => $select]);
run_application('chosen before', $printChoices, ['BEFORE_AUTOLOAD' => "EventLoop::setDriver(new $select());"]);
run_application('chosen after', "EventLoop::setDriver(new $select()); Worker::\$eventLoopClass = 'Other';$printChoices");
run_application('Loop::set()', 'Loop::set($loop = new PhpPoll\Driver\ReactLoop()); $loop->futureTick(fn() => print "ran"); var_export(Loop::get() === $loop);');
run_application('tracing', 'echo EventLoop::getDriver()::class;', ['REVOLT_DRIVER_DEBUG_TRACE' => '1']);
run_application('loaded classes', 'EventLoop::run(); echo json_encode([class_exists(Loop::class, false), class_exists(Worker::class, false)]);');
run_application('unused', 'echo json_encode(preg_grep("/^(Revolt|React.EventLoop|Workerman.Worker)/", get_declared_classes()));');

$addTimer = 'Loop::get()->addTimer(0, fn() => print "fired");';
run_application('runs at shutdown', $addTimer);
run_application('not after run()', "Loop::get()->run();$addTimer");
run_application('not after stop()', "{$addTimer}Loop::stop();");
run_application('not after an error', "{$addTimer}throw new Exception();");
?>
--EXPECT--
default: [true,true,true] (0)
loaded before: [true,true,true] (0)
wrapped autoloaders: [true,true,true] (0)
turned off: [false,false,false] (0)
no extension: [false,false,false] (0)
REVOLT_DRIVER: [false,true,true] (0)
chosen before: [false,true,true] (0)
chosen after: [false,true,false] (0)
Loop::set(): true (0)
tracing: Revolt\EventLoop\Driver\TracingDriver (0)
loaded classes: [false,false] (0)
unused: [] (0)
runs at shutdown: fired (0)
not after run():  (0)
not after stop():  (0)
not after an error:  (255)
