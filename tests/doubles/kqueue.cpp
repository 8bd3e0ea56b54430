// kqueue(2) on Linux. Where the systems differ, it has the behaviour that is hardest for the
// caller:
// - EV_ADD never changes the flags of an existing filter, and does not trigger a user event;
// - the errors of changes are returned in place of events, and one that does not fit ends the call;
// - a pipe without a reader gets no write filter (EPIPE), and a zombie no process filter (ESRCH);
// - a signal that was pending before its filter was added is not counted;
// - a stale event keeps the queue readable until a call fetches events.
//
// As either FreeBSD or OpenBSD, for both:
// - a pipe's write filter is deleted after it has reported that the reader closed;
// - a FIFO gets no filter for a direction that it was not opened for (EINVAL);
// - a terminal that has hung up gets no filter (ENXIO).
//
// As OpenBSD, with KQUEUE_OPENBSD:
// - the write filter of a full pipe is not evaluated when the reader closes;
// - a terminal's write filter never sets EV_EOF;
// - only asynchronous cancellation ends a thread in kevent().
//
// As macOS, with KQUEUE_MACOS:
// - no cancellation ends a thread in kevent();
// - the filters of a named FIFO fire on byte counts alone, and not for a write() that fills the
//   FIFO and blocks;
// - /dev/tty gets no filter (EINVAL);
// - a queue cannot be nested in a parent whose level is lower than its own but above 0 (EINVAL).
#include "kqueue.hpp"

#include "kernel.hpp"

#include <doubles.h>
#include <sys/event.h>

#include <csignal>
#include <fcntl.h>
#include <list>
#include <map>
#include <poll.h>
#include <pthread.h>
#include <span>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <sys/timerfd.h>
#include <unistd.h>

namespace {

using namespace kernel;
using Kevent = struct kevent;

constexpr unsigned note_file_poll = 2;

uint64_t make_key(uintptr_t ident, int filter) {
    return uint64_t{ident} << 8 | static_cast<uint8_t>(-filter);
}

/// Returns the `errno` with which the kernel refuses a filter for the file behind `fd`, or 0.
int check_file(int fd, const struct stat &status, bool is_write_filter) {
    const bool has_error = (get_readiness(fd, 0) & POLLERR) != 0;
    if (is_named_fifo(fd)) {
        const int access_mode = fcntl(fd, F_GETFL) & O_ACCMODE;
        return !is_macos() && access_mode == (is_write_filter ? O_RDONLY : O_WRONLY) ? EINVAL : 0;
    }
    if (S_ISCHR(status.st_mode)) {
        const bool is_dev_tty = status.st_rdev == makedev(5, 0);
        return is_macos() ? (is_dev_tty ? EINVAL : 0) : (has_error ? ENXIO : 0);
    }
    return S_ISFIFO(status.st_mode) && is_write_filter && has_error ? EPIPE : 0;
}

bool is_full_pipe(int fd) {
    int byte_count = 0;
    return ioctl(fd, FIONREAD, &byte_count) == 0 && byte_count >= fcntl(fd, F_GETPIPE_SZ);
}

struct Knote {
    Kevent event{};
    mode_t type = 0; // of its file
    bool is_named_fifo = false;
    std::optional<HiddenFd> helper;
    bool has_fired = false; // for the filters that are not about a descriptor
    std::optional<std::list<Knote *>::iterator> queue_position;

    int fd() const { return static_cast<int>(event.ident); }
    bool is_of_descriptor() const { return event.filter >= EVFILT_WRITE; }
};

/// Returns true if the kernel would not evaluate `knote` for the latest change of its file.
bool misses_edge(const Knote &knote) {
    if (is_macos()) {
        return knote.is_named_fifo && is_full_pipe(knote.fd());
    }
    return is_openbsd() && knote.event.filter == EVFILT_WRITE && is_full_broken_pipe(knote.fd());
}

int open_helper(const Kevent &change) {
    if (change.filter == EVFILT_TIMER) {
        return timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC);
    }
    if (change.filter == EVFILT_PROC) {
        return static_cast<int>(syscall(SYS_pidfd_open, static_cast<pid_t>(change.ident), 0));
    }
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, static_cast<int>(change.ident));
    return signalfd(-1, &only, SFD_CLOEXEC);
}

class Kqueue final : public Queue {
public:
    static Kqueue *find(int fd) { return static_cast<Kqueue *>(Queue::find(fd)); }

    bool is_inherited() const override { return false; }

    void before_close(int fd) override {
        for (const int filter : {EVFILT_READ, EVFILT_WRITE}) {
            if (Knote *knote = find_knote(make_key(fd, filter))) {
                drop(*knote);
            }
        }
    }

    /// 0 or an `errno`.
    int change(const Kevent &change) {
        process_edges();
        const uint64_t key = make_key(change.ident, change.filter);
        struct stat status{};
        if (change.filter >= EVFILT_WRITE && fstat(static_cast<int>(change.ident), &status) != 0) {
            return EBADF;
        }
        Knote *knote = find_knote(key);
        if (knote == nullptr) {
            return (change.flags & EV_ADD) != 0 ? attach(key, change) : ENOENT;
        }
        if ((change.flags & EV_DELETE) != 0) {
            drop(*knote);
            return 0;
        }
        knote->has_fired |= change.filter == EVFILT_USER && (change.fflags & NOTE_TRIGGER) != 0;
        configure(*knote, change);
        return 0;
    }

    int fetch(Lock &lock, std::span<Kevent> events, const timespec *timeout) {
        size_t count = 0;
        const bool is_uninterrupted =
            wait_until(lock, timeout, [&] { return (count = scan(events)) != 0; });
        return is_uninterrupted ? static_cast<int>(count) : fail(EINTR);
    }

    /// Makes every queue process its edges, ignoring that of `except`.
    static void process_all_edges(uint64_t except) {
        ignored_key = except;
        for_each([](Queue &queue) { static_cast<Kqueue &>(queue).process_edges(); });
        ignored_key = no_key;
    }

    void fire(uint64_t key) {
        if (Knote *knote = find_knote(key)) {
            knote->has_fired = true;
            activate(*knote);
        }
    }

    using Queue::no_key;

private:
    /// The write filters have a set of their own, so that the two directions share no edge.
    void after_open() override {
        writers_.emplace([] { return epoll_create1(EPOLL_CLOEXEC); });
        subscribe(epoll(), writers_->fd(), EPOLLIN, no_key);
    }

    int get_epoll(const Knote &knote) const {
        return knote.event.filter == EVFILT_WRITE ? writers_->fd() : epoll();
    }

    Knote *find_knote(uint64_t key) {
        const auto found = knotes_.find(key);
        return found != knotes_.end() ? &found->second : nullptr;
    }

    int attach(uint64_t key, const Kevent &change) {
        Knote &knote = knotes_[key];
        knote.event = change;
        knote.event.flags &= EV_CLEAR | EV_ONESHOT;
        const int error = knote.is_of_descriptor()       ? attach_descriptor(key, knote)
                          : change.filter != EVFILT_USER ? attach_helper(key, knote)
                                                         : 0;
        if (error != 0) {
            knotes_.erase(key);
        } else {
            configure(knote, change);
        }
        return error;
    }

    int attach_descriptor(uint64_t key, Knote &knote) {
        struct stat status{};
        fstat(knote.fd(), &status);
        knote.type = status.st_mode & S_IFMT;
        const bool writes = knote.event.filter == EVFILT_WRITE;
        knote.is_named_fifo = is_named_fifo(knote.fd());
        if (Kqueue *inner = find(knote.fd()); inner != nullptr && (writes || !try_nest(*inner))) {
            return EINVAL;
        }
        if (const int error = check_file(knote.fd(), status, writes)) {
            return error;
        }
        const int error =
            subscribe(get_epoll(knote), knote.fd(), writes ? EPOLLOUT : EPOLLIN | EPOLLRDHUP, key);
        process_edges(key);
        if (error == EPERM) {
            return knote.type == S_IFREG || knote.type == S_IFDIR ? 0 : ENODEV;
        }
        return error == ELOOP ? EINVAL : error;
    }

    bool try_nest(Kqueue &inner) {
        if (&inner == this || (is_macos() && level_ > 0 && level_ < inner.level_)) {
            return false;
        }
        level_ = std::max(level_ == 0 ? 2 : level_, inner.level_ + 1);
        inner.level_ = std::max(inner.level_, 1);
        return true;
    }

    int attach_helper(uint64_t key, Knote &knote) {
        const short filter = knote.event.filter;
        const int fd = knote.helper.emplace([&] { return open_helper(knote.event); }).fd();
        if (fd < 0) {
            return filter == EVFILT_PROC && errno != EMFILE ? ESRCH : ENOMEM;
        }
        if (filter == EVFILT_PROC && get_readiness(fd, POLLIN) != 0) {
            return ESRCH;
        }
        knote.event.flags |= filter == EVFILT_PROC ? EV_ONESHOT : EV_CLEAR;
        const int error = subscribe(epoll(), fd, EPOLLIN, key);
        process_edges(filter == EVFILT_SIGNAL ? key : no_key);
        return error;
    }

    void configure(Knote &knote, const Kevent &change) {
        knote.event.fflags = change.fflags;
        knote.event.udata = change.udata;
        if (change.filter == EVFILT_TIMER) {
            if (change.fflags != NOTE_USECONDS || (knote.event.flags & EV_ONESHOT) == 0) {
                panic("only one-shot timers in microseconds are imitated");
            }
            knote.has_fired = false;
            set_timer(*knote.helper, {static_cast<time_t>(change.data / 1'000'000),
                                      static_cast<long>(change.data % 1'000'000 * 1000 + 1)});
        }
        activate(knote);
    }

    void drop(Knote &knote) {
        if (knote.queue_position) {
            active_.erase(*knote.queue_position);
            set_readable(!active_.empty());
        }
        if (knote.helper || knote.is_of_descriptor()) {
            unsubscribe(get_epoll(knote), knote.helper ? knote.helper->fd() : knote.fd());
        }
        knotes_.erase(make_key(knote.event.ident, knote.event.filter));
    }

    /// Activates the knotes that a kernel would have activated as their events happened.
    void process_edges(uint64_t except = no_key) {
        const auto visit = [&](uint64_t key) {
            const Knote *knote = find_knote(key);
            const bool is_delayed = doubles.delays_nested_queues && knote != nullptr &&
                                    knote->is_of_descriptor() && find(knote->fd()) != nullptr;
            if (key != except && key != ignored_key && !is_delayed &&
                (knote == nullptr || !misses_edge(*knote))) {
                fire(key);
            }
        };
        for_each_edge(epoll(), visit);
        for_each_edge(writers_->fd(), visit);
    }

    void activate(Knote &knote) {
        if (!knote.queue_position && run_filter(knote)) {
            knote.queue_position = active_.insert(active_.end(), &knote);
            set_readable(true);
        }
    }

    static std::optional<Kevent> run_filter(const Knote &knote) {
        Kevent event = knote.event;
        if (!knote.is_of_descriptor()) {
            return knote.has_fired ? std::optional(event) : std::nullopt;
        }
        event.fflags = 0;
        if (Kqueue *inner = find(knote.fd())) {
            inner->process_edges();
            event.data = static_cast<int64_t>(inner->active_.size());
            return event.data != 0 ? std::optional(event) : std::nullopt;
        }
        return evaluate_file(knote, event) ? std::optional(event) : std::nullopt;
    }

    static bool evaluate_file(const Knote &knote, Kevent &event) {
        const bool reads = event.filter == EVFILT_READ;
        int available = 0;
        ioctl(knote.fd(), FIONREAD, &available);
        event.data = reads ? available : 0;
        if (knote.type == S_IFREG || knote.type == S_IFDIR) {
            return !reads || available > 0 || (knote.event.fflags & note_file_poll) != 0;
        }
        const int bits = get_readiness(knote.fd(), POLLRDHUP | (reads ? POLLIN : POLLOUT));
        if (knote.is_named_fifo && is_macos()) {
            return reads ? available > 0 : !is_full_pipe(knote.fd());
        }
        bool ended = (bits & (POLLHUP | POLLERR)) != 0;
        if (knote.type == S_IFCHR && !reads && is_openbsd()) {
            ended = false;
        } else if (knote.type == S_IFSOCK) {
            const int end = reads ? POLLRDHUP : POLLRDHUP | POLLHUP;
            ended = (bits & end) == end || (!reads && is_shut_for_writing(knote.fd()));
            event.fflags = ended && (bits & POLLERR) != 0 ? ECONNRESET : 0;
        }
        const bool is_pipe = knote.type == S_IFIFO && !knote.is_named_fifo;
        event.flags |= ended ? EV_EOF : 0;
        event.flags |= ended && !reads && is_pipe && !is_macos() ? EV_ONESHOT : 0;
        return ended || (bits & (POLLIN | POLLOUT | POLLERR)) != 0;
    }

    size_t scan(std::span<Kevent> events) {
        process_edges();
        size_t count = 0;
        for (size_t left = active_.size(); left != 0 && count < events.size(); --left) {
            Knote &knote = *active_.front();
            active_.pop_front();
            knote.queue_position.reset();
            const std::optional<Kevent> event = run_filter(knote);
            if (!event) {
                continue;
            }
            events[count++] = *event;
            if ((event->flags & EV_ONESHOT) != 0) {
                drop(knote);
            } else if ((event->flags & EV_CLEAR) != 0) {
                knote.has_fired = false;
            } else {
                knote.queue_position = active_.insert(active_.end(), &knote);
            }
        }
        set_readable(!active_.empty());
        return count;
    }

    static inline uint64_t ignored_key = no_key;

    int level_ = 0; // XNU's kq_level
    std::map<uint64_t, Knote> knotes_;
    std::list<Knote *> active_;
    std::optional<HiddenFd> writers_;
};

int run_kevent(int kq, const Kevent *changelist, int nchanges, Kevent *eventlist, int nevents,
               const timespec *timeout) {
    Lock lock = acquire_lock();
    Kqueue *queue = Kqueue::find(kq);
    if (queue == nullptr || !is_valid(timeout)) {
        return fail(queue == nullptr ? EBADF : EINVAL);
    }
    ++doubles.calls;
    if (doubles.failure_count > 0) {
        --doubles.failure_count;
        return fail(ENOMEM);
    }
    int receipts = 0;
    for (Kevent change : std::span(changelist, nchanges)) {
        change.data = queue->change(change);
        if (change.data == 0 && (change.flags & EV_RECEIPT) == 0) {
            continue;
        }
        if (receipts == nevents) {
            return change.data != 0 ? fail(static_cast<int>(change.data)) : receipts;
        }
        change.flags = EV_ERROR;
        eventlist[receipts++] = change;
    }
    return receipts != 0 || nevents == 0
               ? receipts
               : queue->fetch(lock, std::span(eventlist, nevents), timeout);
}

} // namespace

int kqueue() {
    const Lock lock = acquire_lock();
    const int fd = Queue::open(std::make_unique<Kqueue>());
    return fd >= 0 && is_macos() && ioctl(fd, FIOCLEX) != 0 ? -1 : fd;
}

int kevent(int kq, const Kevent *changelist, int nchanges, Kevent *eventlist, int nevents,
           const timespec *timeout) {
    // The double's own system calls are cancellation points, unless cancellation is disabled.
    int cancel_type = 0;
    int cancel_state = 0;
    pthread_setcanceltype(PTHREAD_CANCEL_DEFERRED, &cancel_type);
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    if (is_openbsd() ? cancel_type == PTHREAD_CANCEL_ASYNCHRONOUS : !is_macos()) {
        pthread_setcancelstate(cancel_state, nullptr);
    }
    const int result = run_kevent(kq, changelist, nchanges, eventlist, nevents, timeout);
    pthread_setcancelstate(cancel_state, nullptr);
    pthread_setcanceltype(cancel_type, nullptr);
    return result;
}

void kernel::announce_signal(int signo) {
    const Lock lock = acquire_lock();
    Queue::for_each([signo](Queue &queue) {
        static_cast<Kqueue &>(queue).fire(make_key(signo, EVFILT_SIGNAL));
    });
}

int kernel::send_unannounced(int signo, const std::function<int()> &send) {
    const Lock lock = acquire_lock();
    Kqueue::process_all_edges(Kqueue::no_key);
    const int result = send();
    Kqueue::process_all_edges(make_key(signo, EVFILT_SIGNAL));
    return result;
}
