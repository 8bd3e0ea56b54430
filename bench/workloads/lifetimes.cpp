// What it costs to begin and to end: loops, connections, and a descriptor that many loops watch.
#include BENCH_ADAPTER

#include <algorithm>
#include <deque>

#include <sys/eventfd.h>
#include <unistd.h>

namespace bench {
namespace {

struct Idle {
    static void on_io(size_t) { fail("no event"); }
};

template <class App>
void watch_sockets(Loop<App> &loop, auto &&watchers, const Sockets &sockets, size_t first_id = 0) {
    for (size_t index = 0; index < watchers.size(); index++) {
        loop.open(watchers[index], sockets[index], first_id + index);
        loop.start(watchers[index], Interest::read);
    }
    loop.poll_once();
}

// Arguments: loops.
void create_loops(Workload::Arguments arguments) {
    Idle app;
    size_t loop_count = 0;
    report_in_slices(arguments[0], loop_count, [&](size_t count) {
        for (size_t i = 0; i < count; i++, loop_count++) {
            const Loop<Idle> loop(app);
        }
    });
}

// Each connection is added, has one event, and is removed and closed, making room for the next.
template <class Watcher, bool skips_invalidation>
class Connections {
public:
    explicit Connections(size_t count) : fds_(count), watchers_(count), loop_(*this) {}

    void measure(size_t waves, bool forked) {
        Children children;
        Nanoseconds time = 0;
        for (size_t wave = 0; wave < waves; wave++) {
            end_slice_before_wave(wave, waves);
            std::ranges::generate(fds_, open_readable_descriptor);
            if (forked) {
                children.fork_one();
            }
            time += measure_cpu_time([&] { serve_wave(); });
        }
        children.request_exit();
        Children::reap_all();
        report("time", time, waves * fds_.size());
    }

    void on_io(size_t id) {
        if constexpr (requires { loop_.remove_before_close(watchers_[id]); } &&
                      skips_invalidation) {
            loop_.remove_before_close(watchers_[id]);
        } else {
            loop_.close(watchers_[id]);
        }
        require(close(fds_[id]) == 0, "one event for each connection");
        add_connection();
        if (++served_ == fds_.size()) {
            loop_.stop();
        }
    }

private:
    static constexpr size_t concurrent = 100;

    void serve_wave() {
        added_count_ = served_ = 0;
        for (size_t i = 0; i < concurrent; i++) {
            add_connection();
        }
        loop_.run();
        loop_.poll_once(); // Whatever a library has deferred is part of its cost.
    }

    void add_connection() {
        if (added_count_ < fds_.size()) {
            const size_t id = added_count_++;
            loop_.open(watchers_[id], fds_[id], id);
            loop_.start(watchers_[id], Interest::read);
        }
    }

    std::vector<int> fds_;
    std::vector<Watcher> watchers_;
    size_t added_count_ = 0;
    size_t served_ = 0;
    Loop<Connections> loop_;
};

// Arguments: connections in a wave, waves.
template <class Watcher, bool forked, bool invalidates = false>
void serve_connections(Workload::Arguments arguments) {
    Connections<Watcher, !forked && !invalidates>(arguments[0]).measure(arguments[1], forked);
}

// In a large loop, ready fds are removed and closed one at a time while their files stay open.
class SharedFileCloses {
public:
    // Arguments: idle sockets, fds to close. A forked child or a duplicate keeps each file open.
    template <bool forks>
    static void measure(Workload::Arguments arguments) {
        SharedFileCloses app(arguments[0], arguments[1]);
        Children children;
        if constexpr (forks) {
            children.fork_one();
        } else {
            std::ranges::for_each(app.fds_, dup);
        }
        app.gap_timer_.start();
        app.watch_next();
        app.loop_.run();
        app.gap_timer_.report_slowest();
        children.request_exit();
        Children::reap_all();
    }

    void on_io(size_t id) {
        require(id == next_index_ - 1, "an event only for the fd that is watched");
        gap_timer_.record_event();
        loop_.close(watchers_[id]);
        close(fds_[id]);
        if (next_index_ < fds_.size()) {
            watch_next();
        } else {
            loop_.stop();
        }
    }

private:
    SharedFileCloses(size_t idle_count, size_t close_count)
        : idle_sockets_(idle_count), fds_(close_count), watchers_(close_count + idle_count),
          loop_(*this) {
        std::ranges::generate(fds_, open_readable_descriptor);
        watch_sockets(loop_, std::span(watchers_).subspan(close_count), idle_sockets_, close_count);
    }

    void watch_next() {
        const size_t id = next_index_++;
        loop_.open(watchers_[id], fds_[id], id);
        loop_.start(watchers_[id], Interest::read);
    }

    Sockets idle_sockets_;
    std::vector<int> fds_;
    std::vector<Io> watchers_;
    size_t next_index_ = 0;
    GapTimer gap_timer_;
    Loop<SharedFileCloses> loop_;
};

// Arguments: idle sockets, fds to close. Each is removed and closed while idle, and then becomes
// readable through a duplicate, as a socket does that a child process has inherited.
void measure_stale_waits(Workload::Arguments arguments) {
    constexpr int wait_count = 1000;
    const Sockets sockets(arguments[0]);
    std::vector<Io> watchers(arguments[0] + arguments[1]);
    Idle app;
    Loop<Idle> loop(app);
    watch_sockets(loop, std::span(watchers).first(arguments[0]), sockets);
    std::vector<int> duplicates;
    for (size_t id = arguments[0]; id < watchers.size(); id++) {
        const int fd = eventfd(0, 0);
        duplicates.push_back(dup(fd));
        loop.open(watchers[id], fd, id);
        loop.start(watchers[id], Interest::read);
        loop.poll_once();
        loop.close(watchers[id]);
        loop.poll_once();
        close(fd);
    }
    for (const int fd : duplicates) {
        require(eventfd_write(fd, 1) == 0, "a duplicate");
    }
    GapTimer gap_timer;
    gap_timer.start();
    for (int index = 0; index < wait_count; index++) {
        loop.poll_once();
        gap_timer.record_event();
    }
    gap_timer.report_slowest();
}

// One descriptor in many loops. Where they cannot share a handle, each has a watcher to stop.
template <class App>
class SharedDescriptor {
public:
    // Each loop also watches an idle socket, since some libraries skip the wait on an empty set.
    explicit SharedDescriptor(size_t count) : idle_watchers_(count), watchers_(count) {
        for (size_t i = 0; i < count; i++) {
            Loop<App> &loop = loops_.emplace_back(app_);
            loop.open(idle_watchers_[i], idle_[0], i);
            loop.start(idle_watchers_[i], Interest::read);
        }
    }

    void watch(int fd) {
        for (size_t i = 0; i < loops_.size(); i++) {
            if constexpr (can_share) {
                if (i > 0) {
                    loops_[i].share(watchers_[0]);
                    continue;
                }
            }
            loops_[i].open(watchers_[i], fd, i);
            loops_[i].start(watchers_[i], Interest::read);
        }
    }

    void invalidate_all() {
        for (size_t i = 0; i < (can_share ? 1 : loops_.size()); i++) {
            loops_[i].close(watchers_[i]);
        }
    }

    void poll_once() { std::ranges::for_each(loops_, &Loop<App>::poll_once); }

private:
    static constexpr bool can_share =
        requires(Loop<App> &loop, Handle &handle) { loop.share(handle); };

    App app_;
    Sockets idle_{1};
    std::vector<Io> idle_watchers_;
    std::vector<Handle> watchers_;
    std::deque<Loop<App>> loops_;
};

// Arguments: loops, descriptors.
void invalidate(Workload::Arguments arguments) {
    SharedDescriptor<Idle> shared(arguments[0]);
    Nanoseconds time = 0;
    for (size_t i = 0; i < arguments[1]; i++) {
        end_slice_before_wave(i, arguments[1]);
        int ends[2];
        require(pipe(ends) == 0, "a pipe");
        shared.watch(ends[0]);
        shared.poll_once();
        time += measure_cpu_time([&] {
            shared.invalidate_all();
            close(ends[0]);
            close(ends[1]); // A watcher that survived would now report a hang-up.
            shared.poll_once();
        });
    }
    report("time", time, arguments[0] * arguments[1]);
}

// Arguments: idle sockets, waits. On bare epoll, this is the floor of a notification.
void poll_idle_sockets(Workload::Arguments arguments) {
    const Sockets sockets(arguments[0]);
    std::vector<Io> watchers(arguments[0]);
    Idle app;
    Loop<Idle> loop(app);
    watch_sockets(loop, watchers, sockets);
    size_t wait_count = 0;
    report_in_slices(arguments[1], wait_count, [&](size_t count) {
        for (size_t i = 0; i < count; i++, wait_count++) {
            loop.poll_once();
        }
    });
}

// Arguments: descriptors.
template <class Watcher>
void measure_descriptor_memory(Workload::Arguments arguments) {
    const size_t count = arguments[0];
    const Sockets sockets(count);
    std::vector<Watcher> watchers(count);
    Idle app;
    Loop<Idle> loop(app);
    const size_t before = get_heap_size();
    watch_sockets(loop, watchers, sockets);
    report("memory", get_heap_size() - before + count * io_storage, count);
}

const Workload workloads[] = {
    {"create", 1, create_loops},
    {"connections", 2, serve_connections<Io, false>},
    {"connections-forked", 2, serve_connections<Io, true>},
    {"connections-handle", 2, serve_connections<Handle, false>},
    {"connections-invalidate", 2, serve_connections<Handle, false, true>},
    {"close-forked", 2, SharedFileCloses::measure<true>},
    {"close-duplicated", 2, SharedFileCloses::measure<false>},
    {"close-stale", 2, measure_stale_waits},
    {"invalidate", 2, invalidate},
    {"idle-poll", 2, poll_idle_sockets},
    {"descriptor-memory", 1, measure_descriptor_memory<Io>},
    {"handle-memory", 1, measure_descriptor_memory<Handle>},
};

} // namespace
} // namespace bench
