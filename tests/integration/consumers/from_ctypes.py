"""from_ctypes.py LIBRARY FUNCTION...: finds each function, and takes each kind of event by FFI."""

import os
import signal
import sys
from ctypes import (CDLL, CFUNCTYPE, Structure, byref, c_bool, c_int, c_size_t, c_uint32, c_uint64,
                    c_void_p)

READ, TIMER, NOTIFY, SIGNAL, PROCESS = 0x01, 0x100, 0x200, 0x400, 0x800
library = CDLL(sys.argv[1])
assert [name for name in sys.argv[2:] if not hasattr(library, name)] == []


class Event(Structure):
    _fields_ = [("fd", c_int), ("events", c_uint32), ("revents", c_uint32), ("data", c_void_p)]


def call(name, *arguments, returns=c_int):
    function = getattr(library, "php_poll_" + name)
    function.restype = returns
    return function(*arguments)


def create(name, *arguments):
    pointer = call(name, *arguments, returns=c_void_p)
    assert pointer, name
    return c_void_p(pointer)


def expect(revents):
    event = Event()
    assert call("wait", ctx, byref(event), 1, None) == 1
    assert (event.revents, event.data) == (revents, revents)


def watch(handle, event):
    assert call("handle_add", ctx, handle, event, c_void_p(event)) == 0
    call("handle_release", handle)
    return handle


ctx = create("ctx_create", -1, 0)

reader, writer = os.pipe()
pipe = watch(create("fd_handle_create", reader), READ)
os.write(writer, b"x")
expect(READ)

removed = []
on_removed = CFUNCTYPE(None, c_void_p, c_void_p, c_void_p)(lambda _, data, __: removed.append(data))
call("on_watcher_removed", ctx, on_removed, None)
call("handle_invalidate", pipe)
create("timer_add", ctx, c_uint64(call("now", returns=c_uint64) + 1000), c_uint64(0), c_void_p(TIMER))
expect(TIMER)
assert removed == [READ]

notify = watch(create("notify_handle_create"), NOTIFY)
call("notify", notify)
expect(NOTIFY)
call("notify_clear", notify)

signals = watch(create("signal_handle_create", byref(c_int(signal.SIGUSR1)), c_size_t(1)), SIGNAL)
os.kill(os.getpid(), signal.SIGUSR1)
expect(SIGNAL)
assert call("signal_handle_take", signals, None) == signal.SIGUSR1

child = os.posix_spawnp("sh", ["sh", "-c", "exit 5"], os.environ)
process, status = watch(create("process_handle_create", child, 0), PROCESS), c_int()
expect(PROCESS)
assert call("process_handle_status", process, byref(status), returns=c_bool)
assert os.WEXITSTATUS(status.value) == 5

call("destroy", ctx)
