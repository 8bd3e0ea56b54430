--TEST--
The backends of Linux support every addition, and absent ones nothing
--SKIPIF--
<?php
require __DIR__ . '/../support/skip.inc';
skip_unless_linux();
?>
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Backend, Event};

foreach (Backend::cases() as $backend) {
    show($backend->name, [$backend->supportsPriority(), $backend->supportsProcessHandles(), $backend->supportsSignalHandles()]);
}
show('events', Event::cases());
?>
--EXPECT--
Auto: [true, true, true]
Poll: [true, true, true]
Epoll: [true, true, true]
Kqueue: [false, false, false]
EventPorts: [false, false, false]
WSAPoll: [false, false, false]
events: [Read, Write, Error, HangUp, ReadHangUp, OneShot, EdgeTriggered, Priority, Timer, Notify, Signal, Process]
