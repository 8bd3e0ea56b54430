--TEST--
The exceptions' hierarchy and error codes
--FILE--
<?php
require __DIR__ . '/../support/poll.inc';

use Io\Poll\FailedPollOperationException;

show_class('Io\IoException');
foreach ([
    'Poll', 'FailedPollOperation', 'FailedContextInitialization', 'FailedHandleAdd', 'FailedWatcherModification',
    'FailedPollWait', 'BackendUnavailable', 'InactiveWatcher', 'HandleAlreadyWatched', 'InvalidHandle',
] as $name) {
    show_class("Io\\Poll\\{$name}Exception");
}
foreach ((new ReflectionClass(FailedPollOperationException::class))->getConstants() as $name => $value) {
    show($name, $value);
}
$exception = new Io\Poll\PollException();
$exception->extra = 1;
?>
--EXPECTF--
class Io\IoException extends Exception
class Io\Poll\PollException extends Io\IoException
abstract class Io\Poll\FailedPollOperationException extends Io\Poll\PollException
class Io\Poll\FailedContextInitializationException extends Io\Poll\FailedPollOperationException
class Io\Poll\FailedHandleAddException extends Io\Poll\FailedPollOperationException
class Io\Poll\FailedWatcherModificationException extends Io\Poll\FailedPollOperationException
class Io\Poll\FailedPollWaitException extends Io\Poll\FailedPollOperationException
class Io\Poll\BackendUnavailableException extends Io\Poll\PollException
class Io\Poll\InactiveWatcherException extends Io\Poll\PollException
class Io\Poll\HandleAlreadyWatchedException extends Io\Poll\PollException
class Io\Poll\InvalidHandleException extends Io\Poll\PollException
ERROR_NONE: 0
ERROR_SYSTEM: 1
ERROR_NOMEM: 2
ERROR_INVALID: 3
ERROR_EXISTS: 4
ERROR_NOTFOUND: 5
ERROR_TIMEOUT: 6
ERROR_INTERRUPTED: 7
ERROR_PERMISSION: 8
ERROR_TOOBIG: 9
ERROR_AGAIN: 10
ERROR_NOSUPPORT: 11

Deprecated: Creation of dynamic property Io\Poll\PollException::$extra is deprecated in %s on line %d
