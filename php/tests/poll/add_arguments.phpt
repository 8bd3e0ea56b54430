--TEST--
add() checks the events, then the descriptor, then for a duplicate
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Backend, Context, Event};

on_each_backend(function (Context $context) {
    [$stream, $peer] = socket_pair();
    $handle = new StreamPollHandle($stream);
    $event = Event::Read;
    foreach (['empty' => [], 'int' => [1], 'other enum' => [Backend::Poll], 'one bad' => [$event, 'x'], 'reference' => [&$event]] as $label => $events) {
        attempt($label, fn() => $context->add($handle, $events));
    }
    attempt('no handle', fn() => $context->add($stream, [Event::Read]));

    show('default data', $context->add($handle, [Event::Read])->getData());
    attempt('same handle', fn() => $context->add($handle, [Event::Write]));
    attempt('other handle', fn() => watch($context, $stream));
    attempt('duplicate with bad events', fn() => $context->add($handle, []));
    attempt('duplicate with any mode', fn() => $context->add($handle, [Event::Read, Event::EdgeTriggered]));
    fwrite($peer, 'x');
    show('the first is untouched', ready_now($context));

    fclose($stream);
    attempt('closed', fn() => $context->add($handle, [Event::Read]));
    attempt('closed with bad events', fn() => $context->add($handle, []));
});
?>
--EXPECT--
empty: TypeError: Io\Poll\Context::add(): Argument #2 ($events) must be array of Event enums
int: TypeError: Io\Poll\Context::add(): Argument #2 ($events) must be array of Event enums
other enum: TypeError: Io\Poll\Context::add(): Argument #2 ($events) must be array of Event enums
one bad: TypeError: Io\Poll\Context::add(): Argument #2 ($events) must be array of Event enums
reference: TypeError: Io\Poll\Context::add(): Argument #2 ($events) must be array of Event enums
no handle: TypeError: Io\Poll\Context::add(): Argument #1 ($handle) must be of type Io\Poll\Handle, resource given
default data: null
same handle: Io\Poll\HandleAlreadyWatchedException: Handle already added
other handle: Io\Poll\HandleAlreadyWatchedException: Handle already added
duplicate with bad events: TypeError: Io\Poll\Context::add(): Argument #2 ($events) must be array of Event enums
duplicate with any mode: Io\Poll\HandleAlreadyWatchedException: Handle already added
the first is untouched: [null=Read]
closed: Io\Poll\InvalidHandleException: Invalid handle for polling
closed with bad events: TypeError: Io\Poll\Context::add(): Argument #2 ($events) must be array of Event enums
