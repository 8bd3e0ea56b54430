#include "php/src/streams/endpoint.hpp"

#include "php/src/streams/state.hpp"
#include "php/src/zend/deferred_release.hpp"

#include <utility>

namespace io_poll {
namespace {

/// Without PHP_POLL_CUSTOM_STABLE_FD, the library allows for `fd` being closed and reused.
php_poll_handle *create_unstable_handle(int fd) {
    php_poll_custom_ops ops = {};
    ops.get_fd = [](void *state) { return static_cast<int>(reinterpret_cast<intptr_t>(state)); };
    return php_poll_custom_handle_create(&ops, reinterpret_cast<void *>(intptr_t{fd}));
}

} // namespace

Endpoint::Endpoint(const void *owner) : owner_(owner) {
    HashTable *&endpoints = stream_state.endpoints;
    if (!endpoints) {
        ALLOC_HASHTABLE(endpoints);
        zend_hash_init(endpoints, 0, nullptr, nullptr, false);
    }
    zend_hash_index_add_new_ptr(endpoints, get_address_key(owner), this);
}

Endpoint *Endpoint::find(const void *owner) {
    const HashTable *endpoints = stream_state.endpoints;
    return static_cast<Endpoint *>(
        endpoints ? zend_hash_index_find_ptr(endpoints, get_address_key(owner)) : nullptr);
}

void Endpoint::close_all() {
    HashTable *&endpoints = stream_state.endpoints;
    if (!endpoints) {
        return;
    }
    // close() only deletes entries, which ZEND_HASH_FOREACH allows.
    void *endpoint;
    ZEND_HASH_FOREACH_PTR(endpoints, endpoint) {
        static_cast<Endpoint *>(endpoint)->close();
    }
    ZEND_HASH_FOREACH_END();
    zend_hash_destroy(endpoints);
    efree(std::exchange(endpoints, nullptr));
}

void Endpoint::attach_weak_handle(zend_object *object, Endpoint *&target) {
    weak_handle_ = object;
    weak_handle_target_ = &target;
    target = this;
}

zend_object *Endpoint::detach_weak_handle() {
    *weak_handle_target_ = nullptr;
    return std::exchange(weak_handle_, nullptr);
}

void Endpoint::set_fd(int fd, bool is_stable) {
    if (handle_ && fd == fd_) {
        return;
    }
    if (handle_) {
        invalidate_handle();
    }
    fd_ = fd;
    handle_ = is_stable ? php_poll_fd_handle_create(fd) : create_unstable_handle(fd);
}

void Endpoint::invalidate_handle() {
    php_poll_handle_retire(handle_);
    php_poll_handle_release(std::exchange(handle_, nullptr));
    while (Endpoint *dependent = dependents_.pop_front()) {
        dependent->on_fd_owner_invalidated();
    }
}

void Endpoint::close() {
    unlink();
    invalidate_handle();
    zend_hash_index_del(stream_state.endpoints, get_address_key(owner_));
    if (weak_handle_) {
        defer_release(detach_weak_handle());
    }
    delete this;
}

} // namespace io_poll
