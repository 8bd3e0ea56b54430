--TEST--
One set of classes is visible, on PHP 8.6 too, and it is the extension's
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Backend, Context, Event, Watcher};

$classes = array_filter([...get_declared_classes(), ...get_declared_interfaces()], fn($name) => preg_match('/^(Io\\\\|Time\\\\)|Poll/', $name));
show('declared twice', array_diff_key($classes, array_unique($classes)));
foreach ([Context::class, Watcher::class, Event::class, Backend::class, StreamPollHandle::class] as $class) {
    show($class, (new ReflectionClass($class))->getExtensionName());
}
show('enums', [unserialize(serialize(Event::Timer)) === Event::Timer, constant('Io\Poll\Backend::Poll') === Backend::Poll]);
show('as a default', (new ReflectionMethod(Context::class, '__construct'))->getParameters()[0]->getDefaultValue() === Backend::Auto);

ob_start();
(new ReflectionExtension('io_poll'))->info();
show('phpinfo', str_contains(ob_get_clean(), 'Default backend'));
foreach (get_loaded_extensions() as $name) {
    @(string) new ReflectionExtension($name); // PHP 8.5 warns when it prints the constant NAN.
}
?>
--EXPECT--
declared twice: []
Io\Poll\Context: io_poll
Io\Poll\Watcher: io_poll
Io\Poll\Event: io_poll
Io\Poll\Backend: io_poll
StreamPollHandle: io_poll
enums: [true, true]
as a default: true
phpinfo: true
