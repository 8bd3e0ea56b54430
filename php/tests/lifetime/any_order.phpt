--TEST--
A context, a watcher, a handle and its resource can go in any order
--EXTENSIONS--
sockets
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Backend, Context, ContextHandle, ProcessHandle, SignalHandle, TimerHandle};
use Time\Duration;

function permutations(array $items): Generator
{
    if (!$items) {
        yield [];
    }
    foreach ($items as $key => $item) {
        foreach (permutations(array_diff_key($items, [$key => 0])) as $rest) {
            yield [$item, ...$rest];
        }
    }
}

$kinds = [
    'weak stream' => fn() => [$stream = socket_pair()[0], StreamPollWeakHandle::create($stream)],
    'socket' => fn() => [$socket = socket_objects()[0], new SocketPollHandle($socket)],
    'weak socket' => fn() => [$socket = socket_objects()[0], SocketPollWeakHandle::create($socket)],
    'timer' => fn() => [$timeout = ms(1), new TimerHandle($timeout)],
    'notify' => fn() => [null, raised()],
    'signal' => fn() => [null, new SignalHandle([1])],
    'process' => fn() => [null, new ProcessHandle(getmypid())],
    'context' => fn() => [$inner = new Context(), new ContextHandle($inner)],
];
on_each_backend(function (Context $unused, Backend $backend) use ($kinds) {
    foreach ($kinds as $name => $make) {
        $survivors = $orphans = 0;
        foreach (permutations(['context', 'watcher', 'handle', 'resource']) as $order) {
            $parts = ['context' => new Context($backend)] + array_combine(['resource', 'handle'], $make());
            record_removals($parts['context']);
            $parts['watcher'] = watch_handle($parts['context'], $parts['handle']);
            $references = array_map(WeakReference::create(...), array_filter($parts, is_object(...)));
            foreach ($order as $part) {
                unset($parts[$part]);
                $orphans += !isset($parts['context']) && isset($parts['watcher']) && $parts['watcher']->isActive();
            }
            $survivors += count(array_filter($references, fn($reference) => $reference->get() && !$reference->get() instanceof Duration));
        }
        show($name, [$orphans, $survivors]);
    }
}, 'supportsSignalHandles');
?>
--EXPECT--
weak stream: [0, 0]
socket: [0, 0]
weak socket: [0, 0]
timer: [0, 0]
notify: [0, 0]
signal: [0, 0]
process: [0, 0]
context: [0, 0]
