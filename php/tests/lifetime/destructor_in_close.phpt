--TEST--
A destructor that a close sets off finds everything retired, and cannot watch what is closing
--EXTENSIONS--
sockets
--FILE--
<?php
require __DIR__ . '/../support/additions.inc';

use Io\Poll\{Backend, Context};

on_each_backend(function (Context $context, Backend $backend) {
    $kinds = [
        'fclose' => [socket_pair(), StreamPollWeakHandle::create(...)],
        'socket_close' => [socket_objects(), SocketPollWeakHandle::create(...)],
    ];
    $other = new Context($backend);
    foreach ($kinds as $close => [[$resource], $create]) {
        $handle = $create($resource);
        $twin = watch_handle($other, $handle);
        $late = null;
        watch_handle($context, $handle, new OnDestruct(function () use ($context, $handle, $twin, $resource, $create, $close, &$late) {
            show($close, [$handle->isValid(), $twin->isActive(), ready_now($context)]);
            try {
                $late = watch_handle($context, $create($resource));
            } catch (Throwable) {
            }
            try {
                $close($resource);
            } catch (Throwable) {
            }
        }));
        $close($resource);
        $reuse = readable_pair();
        show('afterwards', [(bool) $late?->isActive(), ready_now($context)]);
    }
});
?>
--EXPECT--
fclose: [false, false, []]
afterwards: [false, []]
socket_close: [false, false, []]
afterwards: [false, []]
