// The Waker: an eventfd, or else a pipe.
#include "backends/config.hpp"
#include "lib/platform/sources.hpp"

#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

#ifdef PHP_POLL_USE_EVENTFD
#include <sys/eventfd.h>
#endif

namespace php_poll::system {

int close_on_exec(int fd) {
    if (fd >= 0) {
        fcntl(fd, F_SETFD, FD_CLOEXEC);
    }
    return fd;
}

Result<> open_pipe(OwnedFd &reader, OwnedFd &writer) {
    int fds[2];
#ifdef PHP_POLL_USE_POSIX_2024
    PHP_POLL_TRY(check_syscall(pipe2(fds, O_CLOEXEC | O_NONBLOCK)));
#else
    PHP_POLL_TRY(check_syscall(pipe(fds)));
    for (const int fd : fds) {
        fcntl(close_on_exec(fd), F_SETFL, O_NONBLOCK);
    }
#endif
    const Result<> reader_result = reader.adopt(fds[0]);
    const Result<> writer_result = writer.adopt(fds[1]);
    if (!reader_result || !writer_result) {
        reader.close();
        writer.close();
    }
    return reader_result ? writer_result : reader_result;
}

Result<> Waker::open() {
#ifdef PHP_POLL_USE_EVENTFD
    return reader_.adopt(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK));
#else
    return open_pipe(reader_, writer_);
#endif
}

void Waker::wake() {
#ifdef PHP_POLL_USE_EVENTFD
    const int fd = reader_.get();
#else
    const int fd = writer_.get();
#endif
    // EAGAIN means that `fd` is full, and therefore readable already.
    const ErrnoGuard errno_guard;
    const uint64_t increment = 1;
    // Cancellation inside write() would lose the wakeup. POSIX.1-2024 allows this call in a
    // handler.
    int cancel_state = 0;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    while (fd >= 0 && write(fd, &increment, sizeof increment) < 0 && errno == EINTR) {
    }
    pthread_setcancelstate(cancel_state, &cancel_state);
}

void Waker::drain() {
    const ErrnoGuard errno_guard;
    char buffer[512];
    while (reader_.is_open() && read(reader_.get(), buffer, sizeof buffer) == sizeof buffer) {
    }
}

} // namespace php_poll::system
