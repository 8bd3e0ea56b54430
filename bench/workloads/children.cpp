// Children are watched, exit, and are reaped. Forking them is not timed.
#include BENCH_ADAPTER

#include <deque>

#include <sys/wait.h>

namespace bench {
namespace {

class Exits {
public:
    // Arguments: children alive together, waves.
    static void measure(Workload::Arguments arguments) {
        Exits exits;
        Nanoseconds time = 0;
        for (size_t wave = 0; wave < arguments[1]; wave++) {
            end_slice_before_wave(wave, arguments[1]);
            time += exits.time_wave(arguments[0]);
        }
        report("time", time, arguments[0] * arguments[1]);
    }

    void on_exit(int status) {
        require(status == 0, "the child's status");
        running_--;
    }

private:
    Nanoseconds time_wave(size_t count) {
        Children children;
        std::vector<int> pids;
        for (running_ = 0; running_ < count; running_++) {
            pids.push_back(children.fork_one());
        }
        std::deque<Child> watchers(count);
        const Nanoseconds time = measure_cpu_time([&] {
            for (size_t i = 0; i < count; i++) {
                loop_.open(watchers[i], pids[i]);
            }
            children.request_exit();
            while (running_ > 0) {
                loop_.wait();
            }
        });
        require(waitpid(-1, nullptr, WNOHANG) == -1, "every child to be reaped");
        return time;
    }

    size_t running_ = 0;
    Loop<Exits> loop_{*this, {.children = true}};
};

const Workload workload{"child-exit", 2, Exits::measure};

} // namespace
} // namespace bench
