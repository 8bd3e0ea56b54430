// Releasing an object can run a PHP destructor, which can re-enter the extension or suspend the
// fiber. Code that runs while our state is inconsistent, or inside a library call, therefore queues
// its references, and a DeferredReleaseGuard further up the stack releases them.
#pragma once

#include "php/src/zend/zend.hpp"

namespace io_poll {

/// Queues one reference to `object`, which the caller owned.
void defer_release(zend_object *object);

/// Queues references that the caller keeps in its own list, without allocating. The guard calls
/// `release_next` until it returns false. Only one such function can be pending at a time.
void defer_release_from(bool (*release_next)());

/// Releases all queued references, which can run PHP code.
void run_deferred_releases();

/// Calls run_deferred_releases() at the end of its scope. Declare one in each entry point that can
/// reach defer_release() or php_poll_handle_retire().
class DeferredReleaseGuard {
public:
    DeferredReleaseGuard() = default;
    DeferredReleaseGuard(const DeferredReleaseGuard &) = delete;
    DeferredReleaseGuard &operator=(const DeferredReleaseGuard &) = delete;
    ~DeferredReleaseGuard() { run_deferred_releases(); }
};

/// Discards the queue after a request, when PHP has already freed the objects.
void reset_deferred_releases();

} // namespace io_poll
