// Bytes travel round a ring of socket pairs: each event reads one and writes it to the next pair.
#include "fd_reuse.hpp"

#include <unistd.h>

namespace bench {
namespace {

// With `awaits`, a socket is watched only while a byte is on its way to it.
template <class Watcher, bool awaits>
class Chain {
public:
    Chain(size_t pairs, size_t bytes, Interest interest)
        : sockets_(2 * pairs), watchers_(pairs), bytes_(bytes), loop_(*this) {
        for (size_t id = 0; id < pairs; id++) {
            loop_.open(watchers_[id], sockets_[2 * id], id);
            simulate_fd_reuse(loop_, watchers_[id], sockets_[2 * id]);
            if constexpr (!awaits) {
                loop_.start(watchers_[id], interest);
            }
        }
        loop_.poll_once();
        for (size_t byte = 0; byte < bytes; byte++) {
            send_to(byte * pairs / bytes);
        }
    }

    void measure(size_t hops) {
        event_counter_.report_in_slices(loop_, hops);
        require(bytes_in_flight() == bytes_, "no byte to be lost");
    }

    void on_io(size_t id) {
        require(take(id) == 1, "one byte for each event");
        if constexpr (awaits) {
            loop_.stop(watchers_[id]);
        }
        send_to(id + 1 == watchers_.size() ? 0 : id + 1);
        event_counter_.record_event(loop_);
    }

private:
    void send_to(size_t id) {
        if constexpr (awaits) {
            loop_.start(watchers_[id], Interest::read);
        }
        sockets_.make_readable(2 * id);
    }

    // A short read shows that the socket is drained, as edge mode needs.
    size_t take(size_t id) const {
        char buffer[16];
        const ssize_t size = read(sockets_[2 * id], buffer, sizeof buffer);
        return size < 0 ? 0 : size;
    }

    size_t bytes_in_flight() const {
        size_t total = 0;
        for (size_t id = 0; id < watchers_.size(); id++) {
            total += take(id);
        }
        return total;
    }

    Sockets sockets_;
    std::vector<Watcher> watchers_;
    size_t bytes_;
    EventCounter event_counter_;
    Loop<Chain> loop_;
};

// Arguments: socket pairs, bytes, hops.
template <Interest interest, class Watcher = Io, bool awaits = false>
void measure(Workload::Arguments arguments) {
    Chain<Watcher, awaits>(arguments[0], arguments[1], interest).measure(arguments[2]);
}

const Workload workloads[] = {
    {"chain", 3, measure<Interest::read>},
    {"chain-edge", 3, measure<Interest::read_edge>},
    {"chain-await", 3, measure<Interest::read, Io, true>},
    {"chain-await-handle", 3, measure<Interest::read, Handle, true>},
};

} // namespace
} // namespace bench
