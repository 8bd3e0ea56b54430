#include "backends/registry.hpp"

#include "backends/config.hpp"

namespace php_poll {

const BackendCapabilities *find_backend(php_poll_backend_type type) {
    static constexpr const BackendCapabilities *best_first[] = {
#ifdef PHP_POLL_USE_EVENT_PORTS
        &event_port_capabilities,
#endif
#ifdef PHP_POLL_USE_KQUEUE
        &kqueue_capabilities,
#endif
#ifdef PHP_POLL_USE_EPOLL
        &epoll_capabilities,
#endif
#ifdef PHP_POLL_USE_POSIX
        &poll_capabilities,
#endif
#ifdef PHP_POLL_USE_WSAPOLL
        &wsapoll_capabilities,
#endif
    };
    for (const BackendCapabilities *capabilities : best_first) {
        if (type == PHP_POLL_BACKEND_AUTO || type == capabilities->type) {
            return capabilities;
        }
    }
    return nullptr;
}

} // namespace php_poll
