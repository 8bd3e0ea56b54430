--TEST--
Which backends Linux has, and what they answer
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless(PHP_OS_FAMILY === 'Linux', 'describes Linux');
?>
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\{Backend, Context};

show('available', Backend::getAvailableBackends());
foreach (Backend::cases() as $backend) {
    show("$backend->name available, edge", [$backend->isAvailable(), $backend->supportsEdgeTriggering()]);
    attempt('  context', fn() => (new Context($backend))->getBackend());
}
show('default', (new Context())->getBackend());
?>
--EXPECT--
available: [Poll, Epoll]
Auto available, edge: [true, true]
  context: Epoll
Poll available, edge: [true, false]
  context: Poll
Epoll available, edge: [true, true]
  context: Epoll
Kqueue available, edge: [false, false]
  context: Io\Poll\BackendUnavailableException: Backend Kqueue not available
EventPorts available, edge: [false, false]
  context: Io\Poll\BackendUnavailableException: Backend EventPorts not available
WSAPoll available, edge: [false, false]
  context: Io\Poll\BackendUnavailableException: Backend WSAPoll not available
default: Epoll
