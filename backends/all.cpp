// Selects the files for this system. Part of lib/libphp_poll.cpp.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "backends/config.hpp"

#include "backends/registry.cpp"

#ifdef PHP_POLL_USE_POSIX
#include "backends/os/posix/fork.cpp"
#include "backends/os/posix/ppoll.cpp"
#include "backends/os/posix/signals.cpp"
#include "backends/os/posix/system.cpp"
#include "backends/os/posix/waker.cpp"
#include "backends/poll.cpp"
#endif

#ifdef PHP_POLL_USE_EPOLL
#include "backends/epoll.cpp"
#endif

#ifdef PHP_POLL_USE_KQUEUE
#include "backends/common/kevent_batch.cpp"
#include "backends/kqueue.cpp"
#endif

#ifdef PHP_POLL_USE_EVENT_PORTS
#include "backends/event_ports.cpp"
#endif

#ifdef PHP_POLL_USE_WSAPOLL
#include "backends/os/windows/system.cpp"
#include "backends/os/windows/waker.cpp"
#include "backends/wsapoll.cpp"
#endif

#if defined(PHP_POLL_USE_LINUX_SOURCES)
#include "backends/os/linux/processes.cpp"
#include "backends/os/linux/signal_source.cpp"
#elif defined(PHP_POLL_USE_KQUEUE)
#include "backends/os/bsd/processes.cpp"
#include "backends/os/bsd/signal_source.cpp"
#include "backends/os/posix/wait_for_child.cpp"
#elif defined(PHP_POLL_USE_POSIX)
#include "backends/os/posix/no_processes.cpp"
#include "backends/os/posix/no_signal_source.cpp"
#include "backends/os/posix/wait_for_child.cpp"
#endif
// NOLINTEND(bugprone-suspicious-include)
