// The library as a whole, and what its backends can do.
#include "lib/base/result.hpp"
#include "lib/platform/backend.hpp"

using namespace php_poll;

namespace {

bool has_capability(php_poll_backend_type backend, bool BackendCapabilities::*capability) {
    const BackendCapabilities *capabilities = find_backend(backend);
    return capabilities != nullptr && capabilities->*capability;
}

} // namespace

const char *php_poll_version() {
    return PHP_POLL_VERSION;
}

const char *php_poll_error_string(php_poll_error error) {
    return get_error_message(error);
}

void php_poll_register_backends() {}

php_poll_result php_poll_set_allocator(const php_poll_allocator *allocator) {
    if (allocator != nullptr && (allocator->allocate == nullptr || allocator->release == nullptr)) {
        return fail_with(EINVAL, -1);
    }
    set_allocator(allocator);
    return 0;
}

uint64_t php_poll_now() {
    return system::now();
}

bool php_poll_is_backend_available(php_poll_backend_type backend) {
    return find_backend(backend) != nullptr;
}

bool php_poll_backend_supports_edge_triggering(php_poll_backend_type backend) {
    return has_capability(backend, &BackendCapabilities::has_edge_triggering);
}

bool php_poll_backend_supports_priority(php_poll_backend_type backend) {
    return has_capability(backend, &BackendCapabilities::has_priority);
}

bool php_poll_backend_supports_process_handles(php_poll_backend_type backend) {
    return has_capability(backend, &BackendCapabilities::has_sources) &&
           system::has_process_source();
}

bool php_poll_backend_supports_signal_handles(php_poll_backend_type backend) {
    return has_capability(backend, &BackendCapabilities::has_sources) &&
           system::has_signal_source();
}
