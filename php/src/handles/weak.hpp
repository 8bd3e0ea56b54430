// What the handle classes of streams and Sockets share.
#pragma once

#include "php/src/poll/handle_type.hpp"
#include "php/src/streams/endpoint.hpp"
#include "php/src/zend/native_object.hpp"

namespace io_poll {

/// Returns an empty Source if `endpoint` is null.
inline Source get_endpoint_source(const Endpoint *endpoint) {
    return endpoint ? Source{.handle = endpoint->get_handle(), .fd = endpoint->get_fd()} : Source{};
}

/// The endpoint holds a reference to its weak handle until it closes.
template <typename T, typename EndpointType>
struct WeakHandle : NativeObject<T> {
    Endpoint *target = nullptr;

    /// Returns the only weak handle of `endpoint`, borrowed.
    static T &get_or_create(EndpointType &endpoint) {
        if (!endpoint.get_weak_handle()) {
            WeakHandle &handle = T::create();
            endpoint.attach_weak_handle(handle.get_object(), handle.target);
        }
        return T::from(endpoint.get_weak_handle());
    }

    /// Returns null once the endpoint has closed.
    EndpointType *get_endpoint() const { return static_cast<EndpointType *>(target); }

    /// Request shutdown frees objects that are still referenced.
    void dispose() {
        if (target) {
            target->detach_weak_handle();
        }
    }
};

} // namespace io_poll
