// The example server's protocol code and idle timeouts on another library, for wrk to load.
#include BENCH_ADAPTER

extern "C" {
#include "protocol.h"
}

#include <csignal>
#include <memory>

#include <unistd.h>

namespace bench {
namespace {

// Bare epoll leaves the removal to the close.
void remove_before_close(auto &loop, Io &io) {
    if constexpr (requires { loop.remove_before_close(io); }) {
        loop.remove_before_close(io);
    } else {
        loop.close(io);
    }
}

class Server {
public:
    // Arguments: the port, and the idle timeout in milliseconds.
    static void serve(Workload::Arguments arguments) {
        Server(static_cast<int>(arguments[0]), arguments[1] * millisecond).loop_.run();
    }

    void on_io(size_t id) {
        if (id == listener_id) {
            return accept_all();
        }
        Client &client = *clients_[id];
        const http_step step = (client.step == HTTP_READ ? http_read : http_write)(&client.http);
        if (step != HTTP_READ && step != HTTP_WRITE) {
            return close_client(client);
        }
        if (step != client.step) {
            loop_.change(client.io, step == HTTP_READ ? Interest::read : Interest::write);
            client.step = step;
        }
        loop_.reset(client.idle, idle_timeout_, id);
    }

    void on_timer(size_t id) { close_client(*clients_[id]); }
    void on_signal() { loop_.stop(); }

private:
    struct Client {
        Io io{};
        Timer idle{};
        http_step step = HTTP_READ;
        http_connection http;
    };
    static constexpr size_t listener_id = SIZE_MAX;

    Server(int port, Nanoseconds idle_timeout) : idle_timeout_(loop_.common_delay(idle_timeout)) {
        loop_.open(terminate_, SIGTERM);
        listener_fd_ = http_listen(port);
        require(listener_fd_ >= 0, "a listening socket");
        loop_.open(listener_, listener_fd_, listener_id);
        loop_.start(listener_, Interest::read);
    }

    void accept_all() {
        for (int fd = 0; (fd = http_accept(listener_fd_)) >= 0;) {
            const size_t id = clients_.size();
            Client &client = *clients_.emplace_back(std::make_unique_for_overwrite<Client>());
            http_init(&client.http, fd);
            loop_.open(client.io, fd, id);
            loop_.start(client.io, Interest::read);
            loop_.add(client.idle, idle_timeout_, id);
        }
    }

    void close_client(Client &client) {
        loop_.cancel(client.idle);
        remove_before_close(loop_, client.io);
        close(client.http.fd);
    }

    std::vector<std::unique_ptr<Client>> clients_; // Kept to the end: wrk connects only once.
    int listener_fd_;
    Io listener_{};
    Signal terminate_{};
    Loop<Server> loop_{*this};
    Delay idle_timeout_;
};

const Workload workload{"http-server", 2, Server::serve};

} // namespace
} // namespace bench
