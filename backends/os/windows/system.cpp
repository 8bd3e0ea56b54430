// The clock, the process lock and Winsock. Windows has no fork() and no signal mask.
#include "lib/platform/system.hpp"

#include "backends/os/windows/winsock.hpp"

namespace php_poll::system {

constinit uint32_t fork_generation = 1;
constinit std::atomic<uint32_t> fork_count{1};
const bool is_signal_source_inexact = false;

namespace {

constinit SRWLOCK process_lock = SRWLOCK_INIT;
constinit std::atomic<DWORD> lock_owner{0}; // a thread id, which is never 0
constinit IntrusiveList<OwnedFd> owned_fds;

int to_errno(int socket_error) {
    switch (socket_error) {
    case WSAENOBUFS:
    case WSA_NOT_ENOUGH_MEMORY:
        return ENOMEM;
    case WSAEMFILE:
        return EMFILE;
    case WSAENOTSOCK:
        return EBADF;
    case WSAEINVAL:
    case WSAEFAULT:
        return EINVAL;
    case WSAEACCES:
        return EACCES;
    case WSAEINTR:
        return EINTR;
    default:
        return EIO;
    }
}

} // namespace

Result<> check_socket_call(bool has_succeeded) {
    return has_succeeded ? Result<>() : fail_with_errno(to_errno(WSAGetLastError()));
}

Result<> start_winsock() {
    static constinit std::atomic<bool> is_started{false}; // WSAStartup() may be called twice
    WSADATA details;
    if (const int socket_error = is_started ? 0 : WSAStartup(MAKEWORD(2, 2), &details)) {
        return fail_with_errno(to_errno(socket_error));
    }
    is_started = true;
    return {};
}

ProcessLock::ProcessLock() : is_outermost_(lock_owner != GetCurrentThreadId()) {
    if (is_outermost_) {
        AcquireSRWLockExclusive(&process_lock);
        lock_owner = GetCurrentThreadId();
    }
}

ProcessLock::~ProcessLock() {
    if (is_outermost_) {
        lock_owner = 0;
        ReleaseSRWLockExclusive(&process_lock);
    }
}

Result<> OwnedFd::adopt(int fd) {
    PHP_POLL_TRY(check_socket_call(fd >= 0));
    const ProcessLock lock;
    close();
    fd_ = fd;
    owned_fds.push_back(*this);
    return {};
}

void OwnedFd::close() {
    if (const int fd = fd_.exchange(-1); fd >= 0) {
        const ErrnoGuard errno_guard;
        const ProcessLock lock;
        IntrusiveList<OwnedFd>::remove(*this);
        closesocket(to_socket(fd));
    }
}

void for_each_owned_fd(void (*visit)(int fd, void *arg), void *arg) {
    const ProcessLock lock;
    for (const OwnedFd &owned : owned_fds) {
        visit(owned.get(), arg);
    }
}

Instant now() {
    LARGE_INTEGER counter;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&counter);
    QueryPerformanceFrequency(&frequency);
    const auto ticks = static_cast<uint64_t>(counter.QuadPart);
    const auto ticks_per_second = static_cast<uint64_t>(frequency.QuadPart);
    return ticks / ticks_per_second * second + ticks % ticks_per_second * second / ticks_per_second;
}

SignalBlockGuard::SignalBlockGuard() {}
SignalBlockGuard::~SignalBlockGuard() {}

bool may_be_expired(Instant /*deadline*/) {
    return true;
}

void prefault(void * /*memory*/, size_t /*size*/) {}

bool has_signal_source() {
    return false;
}

bool has_process_source() {
    return false;
}

} // namespace php_poll::system
