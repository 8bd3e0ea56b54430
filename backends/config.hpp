// Which kernel interfaces this build uses. backends/all.cpp selects the files by these macros.
// A system that is not named here gets poll and a pipe, and needs nothing beyond POSIX.
#pragma once

#if defined(PHP_POLL_CUSTOM_PLATFORM)
// The command line has made the choice.
#elif defined(_WIN32)
#define PHP_POLL_USE_WSAPOLL
#elif defined(__linux__)
#define PHP_POLL_USE_EPOLL
#define PHP_POLL_USE_LINUX_SOURCES
#define PHP_POLL_USE_POSIX_2024
#elif defined(__APPLE__)
#define PHP_POLL_USE_KQUEUE
#define PHP_POLL_USE_DARWIN_POLL
#define PHP_POLL_USE_DARWIN_SIGNALS
#define _DARWIN_UNLIMITED_SELECT 1 // descriptors past FD_SETSIZE
#elif defined(__FreeBSD__) || defined(__NetBSD__) || defined(__DragonFly__)
#define PHP_POLL_USE_KQUEUE
#define PHP_POLL_USE_POSIX_2024
#define PHP_POLL_USE_SIGTIMEDWAIT
#elif defined(__OpenBSD__)
#define PHP_POLL_USE_KQUEUE
#define PHP_POLL_USE_OPENBSD_POLL
#define PHP_POLL_USE_POSIX_2024
#elif defined(__sun)
#define PHP_POLL_USE_EVENT_PORTS
#define PHP_POLL_USE_POSIX_2024
#define PHP_POLL_USE_SIGTIMEDWAIT
#endif

// PHP_POLL_USE_POSIX_2024 stands for pipe2() and ppoll(). PHP_POLL_USE_DARWIN_POLL replaces poll()
// with select(), and PHP_POLL_USE_DARWIN_SIGNALS an EVFILT_SIGNAL that
// misses what is sent to one thread. PHP_POLL_USE_OPENBSD_POLL stands for write filters that miss a
// hang-up, a poll() that is built on them, and a kevent() that is not a cancellation point.

#if __has_include(<sys/eventfd.h>) && !defined(PHP_POLL_NO_EVENTFD)
#define PHP_POLL_USE_EVENTFD
#endif

#ifndef _WIN32
#define PHP_POLL_USE_POSIX
#endif
