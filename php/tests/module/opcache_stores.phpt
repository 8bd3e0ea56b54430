--TEST--
Scripts that opcache has preloaded or stored in files find the extension's classes
--EXTENSIONS--
opcache
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, Event, TimerHandle, Watcher};

$folder = scratch_folder();
file_put_contents("$folder/loop.php", <<<'END'
    <?php
    use Io\Poll\{Context, Event, TimerHandle, Watcher};

    final class Loop
    {
        const EVENTS = [Event::Timer];

        public static function once(Context $context = new Context()): Watcher
        {
            $context->add(new TimerHandle(Time\Duration::fromSeconds(0)), self::EVENTS, 'fired');
            return $context->wait()[0];
        }
    }
    END);
file_put_contents("$folder/main.php", '<?php class_exists("Loop") or require "loop.php"; echo Loop::once()->getData();');
$run = fn(string ...$settings) => (new Program(
    php_command('-dopcache.enable_cli=1', '-dopcache.jit=off', ...array_map(fn($setting) => "-dopcache.$setting", $settings), ...['main.php']),
    $folder,
))->finish();

show('preloaded', $run('preload=loop.php', 'preload_user=' . trim(shell_exec('id -un'))));
mkdir("$folder/cache");
show('stored, then loaded', array_map(fn() => $run("file_cache=$folder/cache", 'file_cache_only=1', 'file_update_protection=0'), [1, 2]));
show('in files', count(glob("$folder/cache/*$folder/*.bin")));
exec('rm -r ' . escapeshellarg("$folder/cache"));
?>
--EXPECT--
preloaded: fired
stored, then loaded: [fired, fired]
in files: 2
