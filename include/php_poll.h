/* SPDX-License-Identifier: BSD-3-Clause */

/** # Overview
 *
 * libphp_poll waits for file descriptors, timers, signals, child processes and wake-ups from other
 * threads, on epoll, poll, kqueue, event ports or WSAPoll. It has the symbols, values and layouts
 * of PHP's `main/php_poll.h`, and needs no PHP. Part 1 has the calls that an ordinary program
 * needs, part 2 the less common ones, and part 3 those for PHP and other hosts. A watcher is one
 * file descriptor or handle in one context. These rules hold unless a function says otherwise.
 *
 * Errors. A function that takes a context returns -1 or NULL and stores the cause for
 * php_poll_get_error(); any other sets `errno`. A failed call changes nothing, and the context
 * stays usable. A NULL argument is an error, never a crash.
 *
 * Ownership. The library never closes your file descriptors, and never reads or frees your `data`.
 * Its own file descriptors are close-on-exec, and are never 0, 1 or 2. A wait may open one, which
 * you must not close or replace.
 *
 * Threads. A context, with its timers and the handles that it watches, belongs to one thread at a
 * time. Only notify handles may be shared. Functions that take neither are thread-safe. A blocking
 * wait is a cancellation point for pthread_cancel(); the context can be destroyed afterwards.
 *
 * Signal handlers. A handler may call fork(), and the functions marked async-signal-safe.
 *
 * fork. The child has working contexts with the inherited watchers and timers, and nothing that it
 * does reaches the parent. No call is needed, and none may be made from a pthread_atfork() handler.
 * An edge-triggered watcher may report its current readiness once more there. A child that was not
 * created by the C library's fork() may only exec or exit.
 */

#ifndef PHP_POLL_H
#define PHP_POLL_H

/* 1 takes Zend's types and declares PHP's handle layer; 0 is standalone. */
#if !defined(PHP_POLL_ZEND) && defined(PHP_H)
#define PHP_POLL_ZEND 1
#endif
#if !defined(PHP_POLL_ZEND) && defined(__has_include)
#if __has_include("php.h") && __has_include("php_network.h")
#define PHP_POLL_ZEND 1
#endif
#endif
#ifndef PHP_POLL_ZEND
#define PHP_POLL_ZEND 0
#endif

#if PHP_POLL_ZEND
#include "php.h"
#include "php_network.h"
#endif

#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>
#include <time.h>

/* Define it as empty to compile the library into a program that must not export it. */
#ifndef PHP_POLL_API
#if defined(__GNUC__) && __GNUC__ >= 6 && !defined(__clang__) && defined(__ELF__)
#define PHP_POLL_API __attribute__((visibility("default"), noplt))
#elif defined(__GNUC__) && !defined(_WIN32)
#define PHP_POLL_API __attribute__((visibility("default")))
#else
#define PHP_POLL_API
#endif
#endif

/* Strict ISO C hides sigset_t and siginfo_t, and these two macros with them. */
#if !defined(_WIN32) && defined(SIG_BLOCK) && defined(SI_USER)
#define PHP_POLL_HAS_SIGSET 1
#else
#define PHP_POLL_HAS_SIGSET 0
#endif

#ifdef __cplusplus
extern "C" {
#endif

struct rusage;
struct timespec;

/** # Types and constants */

/** The release of this header, as a string and as major * 10000 + minor * 100 + patch. */
#define PHP_POLL_VERSION "0.2.0"
#define PHP_POLL_VERSION_ID 200

/** Events of a file descriptor. ERROR and HUP are reported even if not requested. HUP is a hang-up
 * in both directions; RDHUP is the peer's shutdown of its writing half. PRI is urgent data. */
#define PHP_POLL_READ 0x01
#define PHP_POLL_WRITE 0x02
#define PHP_POLL_ERROR 0x04
#define PHP_POLL_HUP 0x08
#define PHP_POLL_RDHUP 0x10
#define PHP_POLL_PRI 0x80

/** Modes, which are never reported. By default a watcher is level-triggered: it is reported for as
 * long as it is ready. A ONESHOT watcher is reported once, and is then disarmed until it is
 * modified. An ET (edge-triggered) watcher is reported when its readiness changes, so read or write
 * until EAGAIN. */
#define PHP_POLL_ONESHOT 0x20
#define PHP_POLL_ET 0x40

/** Events of the other sources. */
#define PHP_POLL_TIMER 0x100
#define PHP_POLL_NOTIFY 0x200
#define PHP_POLL_SIGNAL 0x400
#define PHP_POLL_PROCESS 0x800

/** Flags of a context; most programs pass 0. PERSISTENT has no effect, since no context uses PHP's
 * request memory. RAW_EVENTS lets kqueue report READ and WRITE as separate events. */
#define PHP_POLL_FLAG_PERSISTENT 0x01
#define PHP_POLL_FLAG_RAW_EVENTS 0x02

/** A kernel interface. AUTO selects the best that the system has. */
typedef enum php_poll_backend_type {
    PHP_POLL_BACKEND_AUTO = -1,
    PHP_POLL_BACKEND_POLL = 0,
    PHP_POLL_BACKEND_EPOLL = 1,
    PHP_POLL_BACKEND_KQUEUE = 2,
    PHP_POLL_BACKEND_EVENTPORT = 3,
    PHP_POLL_BACKEND_WSAPOLL = 4
} php_poll_backend_type;

/** The values of php_poll_error, for the preprocessor. */
#define PHP_POLL_ERROR_CODE_NONE 0
#define PHP_POLL_ERROR_CODE_SYSTEM 1
#define PHP_POLL_ERROR_CODE_NOMEM 2
#define PHP_POLL_ERROR_CODE_INVALID 3
#define PHP_POLL_ERROR_CODE_EXISTS 4
#define PHP_POLL_ERROR_CODE_NOTFOUND 5
#define PHP_POLL_ERROR_CODE_TIMEOUT 6
#define PHP_POLL_ERROR_CODE_INTERRUPTED 7
#define PHP_POLL_ERROR_CODE_PERMISSION 8
#define PHP_POLL_ERROR_CODE_TOOBIG 9
#define PHP_POLL_ERROR_CODE_AGAIN 10
#define PHP_POLL_ERROR_CODE_NOSUPPORT 11

/** The cause of a failure. INTERRUPTED is EINTR, TOOBIG is EMFILE or ENFILE, and SYSTEM is any
 * `errno` that has no code of its own. */
typedef enum php_poll_error {
    PHP_POLL_ERR_NONE = PHP_POLL_ERROR_CODE_NONE,
    PHP_POLL_ERR_SYSTEM = PHP_POLL_ERROR_CODE_SYSTEM,
    PHP_POLL_ERR_NOMEM = PHP_POLL_ERROR_CODE_NOMEM,
    PHP_POLL_ERR_INVALID = PHP_POLL_ERROR_CODE_INVALID,
    PHP_POLL_ERR_EXISTS = PHP_POLL_ERROR_CODE_EXISTS,
    PHP_POLL_ERR_NOTFOUND = PHP_POLL_ERROR_CODE_NOTFOUND,
    PHP_POLL_ERR_TIMEOUT = PHP_POLL_ERROR_CODE_TIMEOUT,
    PHP_POLL_ERR_INTERRUPTED = PHP_POLL_ERROR_CODE_INTERRUPTED,
    PHP_POLL_ERR_PERMISSION = PHP_POLL_ERROR_CODE_PERMISSION,
    PHP_POLL_ERR_TOOBIG = PHP_POLL_ERROR_CODE_TOOBIG,
    PHP_POLL_ERR_AGAIN = PHP_POLL_ERROR_CODE_AGAIN,
    PHP_POLL_ERR_NOSUPPORT = PHP_POLL_ERROR_CODE_NOSUPPORT
} php_poll_error;

/** 0 for success and -1 for failure. */
#if PHP_POLL_ZEND
typedef zend_result php_poll_result;
#else
typedef int php_poll_result;
#endif

/** One event. */
typedef struct php_poll_event {
    int fd;           /* -1 for a timer, and for a handle whose fd the library owns */
    uint32_t events;  /* the mask that was registered */
    uint32_t revents; /* what happened; never 0 */
    void *data;       /* as registered */
} php_poll_event;

/** Opaque types. php_poll_backend_ops is in no signature; PHP's header names it. */
typedef struct php_poll_ctx php_poll_ctx;
typedef struct php_poll_timer php_poll_timer;
typedef struct php_poll_handle php_poll_handle;
typedef struct php_poll_backend_ops php_poll_backend_ops;

/** # Part 1: contexts */

/** Creates a context. Free it with php_poll_destroy(). Returns NULL with `errno` ENOSYS if
 * `backend` is not available, ENOMEM, EMFILE, or the kernel's error. */
PHP_POLL_API php_poll_ctx *php_poll_ctx_create(php_poll_backend_type backend, uint32_t flags);

/** Frees the context and its timers, and releases the handles that it watches. Invalidated watchers
 * that are still queued get no callback. NULL is ignored. */
PHP_POLL_API void php_poll_destroy(php_poll_ctx *ctx);

/** Returns the cause of the latest failure, which a success does not clear. INVALID for NULL. */
PHP_POLL_API php_poll_error php_poll_get_error(php_poll_ctx *ctx);

/** Returns the `errno` behind the latest failure, or 0 if no system call caused it. Since 0.2. */
PHP_POLL_API int php_poll_get_errno(php_poll_ctx *ctx);

/** Returns a static English description of `error`. */
PHP_POLL_API const char *php_poll_error_string(php_poll_error error);

/** # Part 1: file descriptors
 *
 * Stop watching a file descriptor before you close it. The other order is safe too, but until the
 * removal the watcher may go on reporting: for a duplicate, in a child process for instance, or on
 * some backends for the next file that gets the same `fd`.
 */

/** Watches `fd` for `events`, whether or not it is watched already; 0 stops watching, and succeeds
 * if `fd` is not watched. `fd` may have been closed and reopened since the previous call. A file
 * that the backend cannot watch, such as a regular file or /dev/null, is always ready; change its
 * mask with this function only. Fails with EXISTS if `fd` is watched through a handle, and
 * otherwise as php_poll_add() does. Since 0.2. */
PHP_POLL_API php_poll_result php_poll_set_events(php_poll_ctx *ctx, int fd, uint32_t events,
                                                 void *data);

/** Watches `fd` for `events`, and ignores bits that are not its events or modes. Fails with INVALID
 * if `fd` is not open; EXISTS if it is watched already; NOSUPPORT for a mode or event that the
 * backend lacks, or a file that it cannot watch (a regular file on epoll); NOMEM; or the kernel's
 * error. If the backend can tell that a watched `fd` was closed and reopened, the new watcher
 * replaces the old watcher; if that watched a handle, it counts as invalidated. */
PHP_POLL_API php_poll_result php_poll_add(php_poll_ctx *ctx, int fd, uint32_t events, void *data);

/** Replaces the mask and `data` of `fd`, re-arms a one-shot watcher, and makes an edge-triggered
 * watcher report its current readiness. Fails as php_poll_add() does, and with NOTFOUND if `fd` is
 * not watched, or is watched through a handle. */
PHP_POLL_API php_poll_result php_poll_modify(php_poll_ctx *ctx, int fd, uint32_t events,
                                             void *data);

/** Stops watching `fd`; no later wait reports it. Fails with INVALID if `fd` is negative, and with
 * NOTFOUND as php_poll_modify() does. */
PHP_POLL_API php_poll_result php_poll_remove(php_poll_ctx *ctx, int fd);

/** # Part 1: waiting
 *
 * A NULL `timeout` waits without limit, and zero does not block. A wait never times out early.
 * Timers fire earliest first, and come first in a result, but no ready source starves another.
 *
 * A wait fails with INTERRUPTED (EINTR) if a signal handler ran, and on epoll after SIGSTOP and
 * SIGCONT; call it again. It fails with INVALID for a negative or unnormalised `timeout`, or with
 * the kernel's error. No event is lost to a failure.
 */

/** Stores one event in `event` and returns 1, or returns 0 after `timeout`, or -1. It polls the
 * kernel only when no event is left from the previous poll. It never returns an event whose watcher
 * or timer was removed, invalidated, stopped or re-armed since that poll, so `data` may be freed as
 * soon as its watcher or timer is removed. Since 0.2. */
PHP_POLL_API int php_poll_next_event(php_poll_ctx *ctx, php_poll_event *event,
                                     const struct timespec *timeout);

/** Stores at most `max_events` events and returns their count, or 0 after `timeout`, or -1. Entries
 * past that count may have been overwritten. A watcher has at most one entry, and events that do
 * not fit come in the next waits. Events that php_poll_next_event() left unread are returned before
 * the kernel is polled again. Also fails with INVALID for `max_events` below 1.
 *
 * The entries are copies: removing a watcher does not remove its entry from `events`. If handling
 * one entry can remove another entry's watcher, keep that watcher's `data` allocated until you have
 * handled every entry, or use php_poll_next_event(). */
PHP_POLL_API int php_poll_wait(php_poll_ctx *ctx, php_poll_event *events, int max_events,
                               const struct timespec *timeout);

/** # Part 1: timers
 *
 * A timer is reported with `fd` -1 and PHP_POLL_TIMER. It never fires early. Timers with equal
 * deadlines fire in the order in which they were armed.
 */

/** Returns nanoseconds on the clock of all deadlines: CLOCK_MONOTONIC, or on macOS and Windows the
 * monotonic clock of PHP's hrtime(). Async-signal-safe. */
PHP_POLL_API uint64_t php_poll_now(void);

/** Arms a new timer for the absolute `deadline`; a past deadline is due at once. With a non-zero
 * `period`, the timer fires again at each `deadline + k * period`, and missed ticks merge into one
 * event. Otherwise it stays allocated after it fires, to be armed again or removed. The context
 * owns the timer. Returns NULL with NOMEM. */
PHP_POLL_API php_poll_timer *php_poll_timer_add(php_poll_ctx *ctx, uint64_t deadline,
                                                uint64_t period, void *data);

/** Replaces `deadline`, `period` and `data`, and arms (restarts) the timer. Fails only with
 * INVALID, for a `timer` that is NULL or belongs to another context. */
PHP_POLL_API php_poll_result php_poll_timer_modify(php_poll_ctx *ctx, php_poll_timer *timer,
                                                   uint64_t deadline, uint64_t period, void *data);

/** Disarms (cancels) the timer, and keeps it allocated for php_poll_timer_modify(). Fails as that
 * function does. Since 0.2. */
PHP_POLL_API php_poll_result php_poll_timer_stop(php_poll_ctx *ctx, php_poll_timer *timer);

/** Cancels and frees the timer. NULL is ignored, and another context's timer stores INVALID. */
PHP_POLL_API void php_poll_timer_remove(php_poll_ctx *ctx, php_poll_timer *timer);

/** # Part 1: handles
 *
 * A handle is a reference-counted source of events, which any number of contexts can watch. Each
 * constructor returns one reference, or NULL with `errno` set.
 */

/** Watches `handle`. A file descriptor handle takes the events of php_poll_add(). Any other takes
 * its own event, and optionally PHP_POLL_ONESHOT. Fails as php_poll_add() does; with INVALID for an
 * invalid handle or `events` that do not match it; and with NOSUPPORT for a kind of handle that the
 * backend lacks. */
PHP_POLL_API php_poll_result php_poll_handle_add(php_poll_ctx *ctx, php_poll_handle *handle,
                                                 uint32_t events, void *data);

/** Stops watching `handle` and releases the context's reference. Fails with NOTFOUND if the context
 * does not watch it, as after an invalidation. */
PHP_POLL_API php_poll_result php_poll_handle_remove(php_poll_ctx *ctx, php_poll_handle *handle);

/** Releases a reference, and frees the handle if that was the last. A context holds a reference to
 * each handle that it watches. NULL is ignored. */
PHP_POLL_API void php_poll_handle_release(php_poll_handle *handle);

/** # Part 1: wake-ups */

/** Creates a notify handle, which is reported as PHP_POLL_NOTIFY from php_poll_notify() until
 * php_poll_notify_clear(). Contexts on any threads may watch it, and retaining and releasing it are
 * thread-safe. In a forked child it keeps its state, but is independent of the parent's handle.
 * Fails with EMFILE or ENOMEM. */
PHP_POLL_API php_poll_handle *php_poll_notify_handle_create(void);

#if !PHP_POLL_ZEND
/** Sets a notify handle, and ignores any other kind. What the caller wrote beforehand is visible to
 * the thread that clears the handle next. Thread-safe and async-signal-safe: it never blocks,
 * fails, allocates or changes `errno`. The caller must hold a reference. */
PHP_POLL_API void php_poll_notify(php_poll_handle *handle);
#endif

/** Clears a notify handle, however often it was set. Clear it before you look for work, and no
 * wake-up is lost. Thread-safe. */
PHP_POLL_API void php_poll_notify_clear(php_poll_handle *handle);

/** # Part 1: signals */

/** One delivery of a signal. */
typedef struct php_poll_signal_info {
    int signo;
    int code; /* si_code */
    int pid;  /* the sender, or for SIGCHLD the child */
    uint32_t uid;
    int status;     /* for SIGCHLD */
    intptr_t value; /* the payload of sigqueue() */
} php_poll_signal_info;

/** Creates a handle that reports `signals` as PHP_POLL_SIGNAL events. Until it is closed or freed,
 * which the calling thread should do, they are blocked in that thread, and are caught on any thread
 * that does not block them. If several handles have a signal, each delivery goes to only one.
 * Different signals that are pending together come in the kernel's order, and repeats of a pending
 * standard signal merge. docs/signals.md has all the rules.
 *
 * Fails with EINVAL for an empty list, SIGKILL, SIGSTOP, SIGSEGV, SIGBUS, SIGFPE, SIGILL, or a
 * signal that the C library reserves or lacks; ENOSYS if the system has no signal source; EMFILE;
 * or ENOMEM. */
PHP_POLL_API php_poll_handle *php_poll_signal_handle_create(const int *signals, size_t count);

/** Takes the next delivery that a wait has recorded and returns its signal, or 0 if there is none.
 * `info` may be NULL. Past 65,536 unread deliveries, further deliveries are only counted, and are
 * returned with `signo` alone. A forked child starts with none. */
PHP_POLL_API int php_poll_signal_handle_take(php_poll_handle *handle, php_poll_signal_info *info);

/** Invalidates a signal handle and gives its signals back, as freeing it does, however many
 * references remain. A signal that has no other handle gets its previous disposition and mask back.
 * Its pending deliveries are discarded unless a handler takes them, or unless this is a forked
 * child that has not waited on the handle. Ignores any other handle. The caller keeps its
 * reference.
 * Since 0.2. */
PHP_POLL_API void php_poll_signal_handle_close(php_poll_handle *handle);

/** # Part 1: child processes */

/** Flags of a process handle. RECORD also keeps a reaped child for php_poll_waitpid(). PEEK reads
 * the status but leaves the child a zombie, for its owner to wait for. */
#define PHP_POLL_PROCESS_RECORD 0x01
#define PHP_POLL_PROCESS_PEEK 0x02

/** Creates a handle that each watcher reports once, as PHP_POLL_PROCESS, when process `pid` has
 * exited. If that process is a child, the wait that reports the exit reaps it, so no zombie is
 * left. Fails with ESRCH if the process is gone; EINVAL for a `pid` below 1, an unknown flag or
 * both flags; ENOSYS if the system has no process source; EMFILE; or ENOMEM. */
PHP_POLL_API php_poll_handle *php_poll_process_handle_create(int pid, uint32_t flags);

/** Sets `*status`, in waitpid()'s form, once a wait has reported the exit. Returns false until
 * then, and for a process that is not our child or was reaped other than through a handle. `status`
 * may be NULL. */
PHP_POLL_API bool php_poll_process_handle_status(php_poll_handle *handle, int *status);

/** kill() for the process of `handle`, but never for a later process with the same pid. Returns 0,
 * or -1 with `errno`: ESRCH once the process is reaped or a wait has reported its exit; EINVAL for
 * an invalid `signo` or another kind of handle; or EPERM. Since 0.2. */
PHP_POLL_API php_poll_result php_poll_process_handle_kill(php_poll_handle *handle, int signo);

/** # Part 2: queries
 *
 * For `backend`, AUTO stands for the backend that it would select. A backend that is not available
 * supports nothing.
 */

/** Returns the release of the running library, as a static string. */
PHP_POLL_API const char *php_poll_version(void);

/** Whether a context can be created on `backend`. */
PHP_POLL_API bool php_poll_is_backend_available(php_poll_backend_type backend);

/** Whether `backend` accepts PHP_POLL_ET. */
PHP_POLL_API bool php_poll_backend_supports_edge_triggering(php_poll_backend_type backend);

/** Whether `backend` accepts PHP_POLL_PRI. */
PHP_POLL_API bool php_poll_backend_supports_priority(php_poll_backend_type backend);

/** Whether `backend` accepts process handles on the running kernel. */
PHP_POLL_API bool php_poll_backend_supports_process_handles(php_poll_backend_type backend);

/** Whether `backend` accepts signal handles on the running kernel. */
PHP_POLL_API bool php_poll_backend_supports_signal_handles(php_poll_backend_type backend);

/** Returns the backend's name as a static string; "unknown" for NULL. */
PHP_POLL_API const char *php_poll_backend_name(php_poll_ctx *ctx);

/** Returns the backend in use; AUTO only for NULL. */
PHP_POLL_API php_poll_backend_type php_poll_get_backend_type(php_poll_ctx *ctx);

/** Whether the context accepts PHP_POLL_ET. */
PHP_POLL_API bool php_poll_supports_et(php_poll_ctx *ctx);

/** Whether the context accepts PHP_POLL_PRI. */
PHP_POLL_API bool php_poll_supports_priority(php_poll_ctx *ctx);

/** Returns the number of armed timers. */
PHP_POLL_API uint32_t php_poll_timer_count(php_poll_ctx *ctx);

/** One watcher or timer. */
typedef struct php_poll_watcher_info {
    int fd;                  /* as in php_poll_event */
    uint32_t events;         /* the registered mask, or PHP_POLL_TIMER */
    void *data;              /* as registered */
    php_poll_handle *handle; /* borrowed; NULL unless it was added as a handle */
    php_poll_timer *timer;   /* NULL unless it is a timer */
    uint64_t deadline;       /* of an armed timer */
    uint64_t period;         /* of a timer; one above 584 years can be reported as UINT64_MAX */
    bool is_armed;           /* false once a one-shot has fired, or a timer is stopped */
} php_poll_watcher_info;
typedef void (*php_poll_visit_callback)(const php_poll_watcher_info *info, void *arg);

/** Calls `callback` for each watcher and each timer, in no particular order, for shutdown or
 * debugging. `callback` may add and remove watchers and timers, but must not destroy the context.
 * Those that it removes are not visited afterwards; those that it adds may be. Since 0.2. */
PHP_POLL_API php_poll_result php_poll_visit(php_poll_ctx *ctx, php_poll_visit_callback callback,
                                            void *arg);

/** # Part 2: file descriptor handles and invalidation
 *
 * Invalidating a handle removes its watchers from every context, and tells each context's owner.
 */

/** Creates a handle that borrows `fd`. Invalidate the handle, or release its last reference, before
 * you close `fd`. In return, removing it and adding it again between two waits costs no system
 * call. Fails with EBADF if `fd` is negative, or ENOMEM. */
PHP_POLL_API php_poll_handle *php_poll_fd_handle_create(int fd);

/** Takes another reference. NULL is ignored. */
PHP_POLL_API void php_poll_handle_retain(php_poll_handle *handle);

/** php_poll_modify() for a handle. Fails with NOTFOUND if the context does not watch it. On epoll,
 * a level-triggered mask of a stable handle reaches the kernel at the next wait, and only if it
 * still differs. If the kernel refuses it, waits fail, between others that report the remaining
 * events, until the kernel accepts it or you restore the previous mask. If the fd was closed, the
 * wait reports ERROR once, unless a forked child finds another file under that fd. */
PHP_POLL_API php_poll_result php_poll_handle_modify(php_poll_ctx *ctx, php_poll_handle *handle,
                                                    uint32_t events, void *data);

#if !PHP_POLL_ZEND
/** Invalidates the handle permanently. Call it before you close the file descriptor, while no other
 * thread uses the contexts that watch it. NULL is ignored. */
PHP_POLL_API void php_poll_handle_invalidate(php_poll_handle *handle);
#endif

/** False once the handle is invalidated, or while its `is_valid` operation returns false. */
PHP_POLL_API bool php_poll_handle_is_valid(php_poll_handle *handle);

/** Receives an invalidated watcher. `data` is the watcher's, and `handle` is borrowed. */
typedef void (*php_poll_watcher_callback)(php_poll_handle *handle, void *data, void *arg);

/** Sets the callback for invalidated watchers; NULL unsets it. Watchers are queued only while it is
 * set. The next wait passes them to `callback`, oldest first, before it polls. `callback` may call
 * any function; if it destroys the context, that wait returns -1. */
PHP_POLL_API void php_poll_on_watcher_removed(php_poll_ctx *ctx, php_poll_watcher_callback callback,
                                              void *arg);

/** Tells the library whether input is waiting in your buffer above the file descriptor, such as a
 * TLS library's. While it is, each armed, level-triggered READ watcher of the handle is ready.
 * Ignored for a notify, signal or process handle. */
PHP_POLL_API void php_poll_handle_set_buffered(php_poll_handle *handle, bool buffered);

/** # Part 2: embedding in another event loop */

/** Returns a file descriptor that is readable whenever a wait has work, timers included. The outer
 * loop watches it, level-triggered, and then waits on the context with a zero timeout, which may
 * find nothing. The context owns the file descriptor until it is destroyed; a forked child must
 * call this again. Returns -1 with NOSUPPORT on a backend that has none, or TOOBIG. */
PHP_POLL_API int php_poll_get_fd(php_poll_ctx *ctx);

/** Returns the nanoseconds for which an outer loop may block before a timer or other work is due: 0
 * if work is due now, and -1 for no limit or NULL. It may be too short, but never too long. */
PHP_POLL_API int64_t php_poll_get_timeout(php_poll_ctx *ctx);

/** Returns a handle for php_poll_get_fd(), with which another context can watch `ctx` for
 * PHP_POLL_READ. It follows `ctx` through a fork, and is invalidated when `ctx` is destroyed. Every
 * call returns a new reference to the same handle. Returns NULL with the errors of
 * php_poll_get_fd(), or NOMEM, in php_poll_get_error(). */
PHP_POLL_API php_poll_handle *php_poll_ctx_handle(php_poll_ctx *ctx);

#ifndef _WIN32

/** # Part 2: starting programs while signal handles exist
 *
 * A program inherits its parent's signal mask, so it would never receive the signals that handles
 * have blocked. Not declared on Windows.
 */

/** Unblocks the handles' signals and restores their default action, or SIG_IGN if they were ignored
 * before. Call it between fork() and exec(). Async-signal-safe. */
PHP_POLL_API void php_poll_signal_prepare_exec(void);

/** Call these before and after a function that starts a program, such as system() or popen(). In
 * between, the handles' signals are unblocked in the calling thread, and are caught and recorded if
 * they arrive. */
PHP_POLL_API void php_poll_signal_launch_begin(void);
PHP_POLL_API void php_poll_signal_launch_end(void);

#if PHP_POLL_HAS_SIGSET
/** Stores the calling thread's mask, without the signals that handles blocked, for
 * posix_spawnattr_setsigmask(). Async-signal-safe. */
PHP_POLL_API void php_poll_signal_child_mask(sigset_t *mask);
#endif

#endif /* !_WIN32 */

/** # Part 3: for PHP and other hosts
 *
 * The rest of this header serves php-src, language bindings and frameworks. An ordinary program
 * needs none of it.
 */

/** Replacements for malloc() and free(), as thread-safe as the program needs them to be. */
typedef struct php_poll_allocator {
    void *(*allocate)(size_t size);
    void (*release)(void *block);
} php_poll_allocator;

/** Takes all memory from a copy of `allocator`, or from the C heap again for NULL. Call it only
 * while no context, handle or reaped-child entry exists and no other thread uses the library. Fails
 * with EINVAL if a member is NULL. */
PHP_POLL_API php_poll_result php_poll_set_allocator(const php_poll_allocator *allocator);

/** Does nothing, because backends need no registration. PHP calls it at start-up. */
PHP_POLL_API void php_poll_register_backends(void);

/** The first half of php_poll_ctx_create(): opens no file descriptor. Unknown flags are ignored.
 * Returns NULL with `errno` ENOSYS if the backend is not available, or ENOMEM. */
PHP_POLL_API php_poll_ctx *php_poll_create(php_poll_backend_type preferred_backend, uint32_t flags);

/** php_poll_create() for "auto", "poll", "epoll", "kqueue", "eventport" or "wsapoll". Any other
 * name returns NULL with `errno` EINVAL. */
PHP_POLL_API php_poll_ctx *php_poll_create_by_name(const char *preferred_backend, uint32_t flags);

/** Has no effect, because a context sizes itself. Fails with INVALID if `max_events` is not
 * positive or the context is initialised. */
PHP_POLL_API php_poll_result php_poll_set_max_events_hint(php_poll_ctx *ctx, int max_events);

/** The second half of php_poll_ctx_create(): opens the backend. Until then, adding, modifying,
 * removing and waiting fail with INVALID. It may be retried after a failure (TOOBIG, NOMEM), and
 * does nothing after a success. */
PHP_POLL_API php_poll_result php_poll_init(php_poll_ctx *ctx);

/** Returns the number of watchers, but at least 1. Timers are not counted. Returns -1 before
 * php_poll_init(). */
PHP_POLL_API int php_poll_get_suitable_max_events(php_poll_ctx *ctx);

/** For a host whose signal handlers only set a flag. A wait calls `pending` each time before it
 * blocks, with signals blocked until the kernel's wait has begun, and after each EINTR, with
 * `interrupted` set. If `pending` returns true the wait fails with INTERRUPTED; otherwise it
 * continues for the remaining time. `pending` must not use the context. NULL removes the check. */
PHP_POLL_API void php_poll_set_interrupt_check(php_poll_ctx *ctx,
                                               bool (*pending)(bool interrupted, void *arg),
                                               void *arg);

/** php_poll_notify() and php_poll_handle_invalidate() under other names. PHP may define those two
 * on `zend_object *`, so they are not declared beside PHP's headers, and are weak symbols. */
PHP_POLL_API void php_poll_notify_raise(php_poll_handle *handle);
PHP_POLL_API void php_poll_handle_retire(php_poll_handle *handle);

/** Sets a callback that runs inside an invalidation, once for each watcher, before that watcher is
 * queued. It may only update your own records, and must not call this library. NULL unsets it. */
PHP_POLL_API void php_poll_on_watcher_retired(php_poll_ctx *ctx, php_poll_watcher_callback callback,
                                              void *arg);

/** From the callback of php_poll_on_watcher_removed(): makes the wait that called it fail with
 * INTERRUPTED, and leaves the remaining watchers queued. Elsewhere it does nothing. */
PHP_POLL_API void php_poll_abort_wait(php_poll_ctx *ctx);

/** For a host whose code must not run inside a library call. While `enabled`, and no callback is
 * set with php_poll_on_watcher_removed(), invalidated watchers stay queued until
 * php_poll_take_removed_watcher(). While any is queued, a wait that would block fails with
 * INTERRUPTED, and an embedded context has work. Since 0.2. */
PHP_POLL_API void php_poll_queue_removed_watchers(php_poll_ctx *ctx, bool enabled);

/** Takes the oldest queued watcher, stores its `data`, and releases the context's reference to its
 * handle. Returns false if the queue is empty. `data` may be NULL. Since 0.2. */
PHP_POLL_API bool php_poll_take_removed_watcher(php_poll_ctx *ctx, void **data);

/** For a host that is not told when its buffer empties. While the handle is marked with
 * php_poll_handle_set_buffered(), `check` is called before a watcher is reported for that reason.
 * If it returns false, the mark is cleared. `check` must not call this library. Since 0.2. */
PHP_POLL_API void php_poll_handle_set_buffer_check(php_poll_handle *handle,
                                                   bool (*check)(void *arg), void *arg);

/** # Part 3: custom handles */

/** The owner invalidates the handle before its file descriptor is closed or replaced, which enables
 * the fast path of php_poll_fd_handle_create(). */
#define PHP_POLL_CUSTOM_STABLE_FD 0x01

/** The operations of a custom handle. Each receives the handle's `state`; all but `get_fd` may be
 * NULL. `get_fd` and `is_valid` must not call this library. `fired` and `cleanup` may, but must not
 * destroy a context that watches the handle or is releasing it. While `fired` runs, or a `cleanup`
 * that `fired` or php_poll_destroy() causes, that context only allows removals and timer calls;
 * other calls fail with INVALID. An entry that the running wait has already stored stays in its
 * result when `fired` removes its watcher. */
typedef struct php_poll_custom_ops {
    uint32_t event;                /* 0 for the events of the fd, or NOTIFY, SIGNAL or PROCESS */
    uint32_t flags;                /* PHP_POLL_CUSTOM_* */
    int (*get_fd)(void *state);    /* the file descriptor, or -1 for none */
    bool (*is_valid)(void *state); /* false makes php_poll_handle_add() fail */
    bool (*fired)(void *state);    /* with an `event`: reads the fd, and returns whether to report
                                      `event`. ERROR and HUP are always reported */
    void (*cleanup)(void *state);  /* the last reference was released */
} php_poll_custom_ops;

/** Creates a handle with a copy of `ops`. Fails with EINVAL for invalid `ops`, or ENOMEM; `cleanup`
 * is not called then. */
PHP_POLL_API php_poll_handle *php_poll_custom_handle_create(const php_poll_custom_ops *ops,
                                                            void *state);

/** Creates a notify handle that its owner sets by making `fd` readable; php_poll_notify() ignores
 * it. It borrows `fd` as php_poll_fd_handle_create() does, and is not shared between threads.
 * php_poll_notify_clear() calls `clear`, which may be NULL. Fails with EBADF or ENOMEM. */
PHP_POLL_API php_poll_handle *
php_poll_notify_handle_create_external(int fd, void (*clear)(void *arg), void *arg);

#ifndef _WIN32

/** # Part 3: sharing signals with the host
 *
 * This section and the next two are not declared on Windows.
 */

/** Blocks and catches the handles' signals again, after other code unblocked them or installed a
 * handler. That mask or handler is then what is restored when the last handle is freed. */
PHP_POLL_API void php_poll_signal_reclaim(void);

/** Sets whether `signo` stays blocked when the calling thread's handles for it are freed, whatever
 * the mask was before they were created. Ignored for a signal that no handle has. */
PHP_POLL_API void php_poll_signal_keep_blocked(int signo, bool keep);

/** In a forked child: takes `signo` from each inherited handle that the child has not waited on,
 * with the effect that php_poll_signal_handle_close() has on that signal.
 * Since 0.2. */
PHP_POLL_API void php_poll_signal_release_inherited(int signo);

/** For a host with its own layer of handlers: sets the process-wide `callback` that runs just
 * before a signal's last handle gives it back. The callback may set the disposition, and call
 * php_poll_signal_keep_blocked(); it must not create or free a handle. If it returns false, pending
 * deliveries are treated as if `signo` had no handler. NULL unsets it.
 * Since 0.2. */
PHP_POLL_API void php_poll_signal_on_release(bool (*callback)(int signo));

/** Whether a handle has `signo`. Async-signal-safe. */
PHP_POLL_API bool php_poll_signal_is_watched(int signo);

#if PHP_POLL_HAS_SIGSET
/** sigaction(), except that handles keep `signo` and miss no delivery. While a handle has `signo`,
 * `action` and `previous_action` refer to the disposition that is restored when the last handle is
 * freed. Either may be NULL. It also fails with EINVAL for the library's own handler, which is what
 * sigaction() returns meanwhile. */
PHP_POLL_API int php_poll_sigaction(int signo, const struct sigaction *action,
                                    struct sigaction *previous_action);
#endif

/** # Part 3: reaped children
 *
 * A child that is reaped through a handle with PHP_POLL_PROCESS_RECORD stays in a registry until
 * its entry is taken or dropped. The registry has at most one entry for a pid, never returns that
 * entry for a new child with the same pid, and starts empty in a forked child.
 */

/** waitpid(), which searches the registry first. It has the results and errors of waitpid(), but is
 * not async-signal-safe. */
PHP_POLL_API pid_t php_poll_waitpid(pid_t pid, int *status, int options);

/** Takes the oldest entry that `pid` selects, as it would for waitpid(), and returns that child's
 * pid, or 0 if there is none. `status` and `usage` may be NULL. */
PHP_POLL_API pid_t php_poll_reaped_take(pid_t pid, int *status, struct rusage *usage);

/** As php_poll_reaped_take(), but keeps the entry, as waitid() does with WNOWAIT. */
PHP_POLL_API pid_t php_poll_reaped_peek(pid_t pid, int *status, struct rusage *usage);

/** Drops the entry for `pid`, or every entry for -1. */
PHP_POLL_API void php_poll_reaped_forget(pid_t pid);

/** Returns the number of entries. If it keeps growing, nothing waits for those children. */
PHP_POLL_API size_t php_poll_reaped_count(void);

/** # Part 3: sources
 *
 * The file descriptors behind signal and process handles, for a host with its own handle layer. The
 * caller owns a returned file descriptor, and watches it for PHP_POLL_READ.
 */

/** Whether the running kernel allows process sources. */
PHP_POLL_API bool php_poll_has_process_source(void);

/** Whether the running kernel allows signal sources. */
PHP_POLL_API bool php_poll_has_signal_source(void);

/** Opens a file descriptor that is readable once process `pid`, a child or not, has exited. It
 * reaps nothing. Returns -1 with ESRCH, ENOSYS if there is no source, or the kernel's error. */
PHP_POLL_API int php_poll_process_source_open(pid_t pid);

/** Reads a child's exit status without blocking or reaping. `fd` is its source, or -1. Returns
 * `pid`; 0 until the child is waitable, which can be after `fd` becomes readable; or -1 with ECHILD
 * if it cannot be waited for, or EINVAL. */
PHP_POLL_API pid_t php_poll_process_exit_probe(pid_t pid, int fd, int *status);

#if PHP_POLL_HAS_SIGSET
/** Opens a file descriptor that is readable while a member of `set` is pending. The caller must
 * block those signals. Returns -1 with ENOSYS if there is no source, or the kernel's error. */
PHP_POLL_API int php_poll_signal_source_open(const sigset_t *set);

/** Consumes one pending signal of source `fd` and returns it, or 0 if there is none. It never
 * blocks. `info` may be NULL. With a negative `fd` it is php_poll_signal_take_pending(). */
PHP_POLL_API int php_poll_signal_source_take(int fd, const sigset_t *set, siginfo_t *info);

/** Consumes one pending member of `set`, without a source. */
PHP_POLL_API int php_poll_signal_take_pending(const sigset_t *set, siginfo_t *info);
#endif

#endif /* !_WIN32 */

#if PHP_POLL_ZEND

/* PHP 8.6's handle layer. The engine defines it; this header replaces the one that declares it. */

typedef struct php_poll_handle_object php_poll_handle_object;

typedef struct php_poll_handle_ops {
    php_socket_t (*get_fd)(php_poll_handle_object *handle);
    int (*is_valid)(php_poll_handle_object *handle);
    void (*cleanup)(php_poll_handle_object *handle);
} php_poll_handle_ops;

struct php_poll_handle_object {
    php_poll_handle_ops *ops;
    void *handle_data;
    zend_object std;
};

#define PHP_POLL_HANDLE_OBJ_FROM_ZOBJ(obj)                                                         \
    ((php_poll_handle_object *)((char *)(obj) - offsetof(php_poll_handle_object, std)))
#define PHP_POLL_HANDLE_OBJ_FROM_ZV(zv) PHP_POLL_HANDLE_OBJ_FROM_ZOBJ(Z_OBJ_P(zv))

extern php_poll_handle_ops php_poll_handle_default_ops;

PHPAPI php_poll_handle_object *php_poll_handle_object_create(size_t obj_size, zend_class_entry *ce,
                                                             php_poll_handle_ops *ops);
PHPAPI void php_poll_handle_object_free(zend_object *obj);
PHPAPI php_socket_t php_poll_handle_get_fd(php_poll_handle_object *handle);

/** Optional callbacks of a handle class, registered for its `php_poll_handle_ops` (PHP 8.6.0). */
typedef struct php_poll_handle_ext_ops {
    bool (*has_buffered_data)(php_poll_handle_object *handle);
} php_poll_handle_ext_ops;

PHPAPI zend_result php_poll_handle_register_ext_ops(const php_poll_handle_ops *ops,
                                                    const php_poll_handle_ext_ops *ext_ops);
PHPAPI const php_poll_handle_ext_ops *php_poll_handle_get_ext_ops(const php_poll_handle_ops *ops);

#endif /* PHP_POLL_ZEND */

#ifdef __cplusplus
}
#endif

#endif /* PHP_POLL_H */
