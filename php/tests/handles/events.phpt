--TEST--
The four handle events go with their own handles, and with nothing but OneShot
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Context, Event, NotifyHandle, ProcessHandle, SignalHandle, TimerHandle};

$context = new Context();
$handles = [new TimerHandle(ms(60_000)), new NotifyHandle(), new SignalHandle([1]), new ProcessHandle(getmypid())];
foreach ($handles as $handle) {
    $own = own_event($handle);
    $refusals = [];
    $watcher = watch_handle($other = new Context(), $handle);
    foreach (Event::cases() as $event) {
        $lists = match ($event) {
            $own => [],
            Event::OneShot => [[$event]],
            default => [[$event], [$own, $event]],
        };
        foreach ($lists as $events) {
            ob_start();
            attempt('add', fn() => $context->add($handle, $events));
            attempt('modify', fn() => $watcher->modify($events, 'changed'));
            $refusals[ob_get_clean()] = true;
        }
    }
    echo implode(array_keys($refusals));
    show('unchanged', [$watcher->getWatchedEvents(), $watcher->getData()]);
    show('with OneShot', $context->add($handle, [$own, Event::OneShot])->getWatchedEvents());
}

[$stream, $peer] = socket_pair();
$watcher = watch($context, $peer);
attempt('stream', fn() => watch($context, $stream, [Event::Read, Event::Timer]));
attempt('weak', fn() => $context->add(StreamPollWeakHandle::create($stream), [Event::Notify]));
attempt('modify', fn() => $watcher->modify([Event::Signal]));
attempt('modifyEvents', fn() => $watcher->modifyEvents([Event::Process]));
?>
--EXPECT--
add: ValueError: Io\Poll\Context::add(): Argument #2 ($events) must be Event::Timer for a TimerHandle
modify: ValueError: Io\Poll\Watcher::modify(): Argument #1 ($events) must be Event::Timer for a TimerHandle
unchanged: [[Timer], handle]
with OneShot: [OneShot, Timer]
add: ValueError: Io\Poll\Context::add(): Argument #2 ($events) must be Event::Notify for a NotifyHandle
modify: ValueError: Io\Poll\Watcher::modify(): Argument #1 ($events) must be Event::Notify for a NotifyHandle
unchanged: [[Notify], handle]
with OneShot: [OneShot, Notify]
add: ValueError: Io\Poll\Context::add(): Argument #2 ($events) must be Event::Signal for a SignalHandle
modify: ValueError: Io\Poll\Watcher::modify(): Argument #1 ($events) must be Event::Signal for a SignalHandle
unchanged: [[Signal], handle]
with OneShot: [OneShot, Signal]
add: ValueError: Io\Poll\Context::add(): Argument #2 ($events) must be Event::Process for a ProcessHandle
modify: ValueError: Io\Poll\Watcher::modify(): Argument #1 ($events) must be Event::Process for a ProcessHandle
unchanged: [[Process], handle]
with OneShot: [OneShot, Process]
stream: ValueError: Io\Poll\Context::add(): Argument #2 ($events) must not contain Event::Timer, Event::Notify, Event::Signal or Event::Process for this handle
weak: ValueError: Io\Poll\Context::add(): Argument #2 ($events) must not contain Event::Timer, Event::Notify, Event::Signal or Event::Process for this handle
modify: ValueError: Io\Poll\Watcher::modify(): Argument #1 ($events) must not contain Event::Timer, Event::Notify, Event::Signal or Event::Process for this handle
modifyEvents: ValueError: Io\Poll\Watcher::modifyEvents(): Argument #1 ($events) must not contain Event::Timer, Event::Notify, Event::Signal or Event::Process for this handle
