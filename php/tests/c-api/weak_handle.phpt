--TEST--
An extension gets a stream's one weak handle, and decides whether it is exposed
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless(extension_loaded('io_poll_user'), 'needs the extension in c-api/extension');
?>
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Context, Event};

[$stream, $peer] = readable_pair();
$handle = user_weak_handle($stream, false);
($context = new Context())->add($handle, [Event::Read], 'hidden');
show('hidden', [$handle->isExposed(), $handle->getStream(), $handle->isValid(), ready_now($context)]);
show('exposed', [StreamPollWeakHandle::create($stream) === $handle, $handle->getStream() === $stream]);
show('for good', user_weak_handle($stream, false)->isExposed());
show('by the extension', user_weak_handle($peer, true)->getStream() === $peer);
?>
--EXPECT--
hidden: [false, null, true, [hidden=Read]]
exposed: [true, true]
for good: true
by the extension: true
