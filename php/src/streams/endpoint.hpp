// An endpoint is the extension's record of one stream or Socket (its owner), from the owner's first
// use with the poll API until it closes. The endpoint keeps one library handle for that time, so
// removing a watcher and adding it again needs no system call.
#pragma once

#include "php/src/zend/intrusive_list.hpp"
#include "php/src/zend/zend.hpp"

namespace io_poll {

class StreamEndpoint;

/// No method runs PHP code. Those that invalidate the handle need a DeferredReleaseGuard.
class Endpoint : public ListNode<Endpoint>, public RequestAllocated {
public:
    /// Closes all endpoints of the request.
    static void close_all();

    /// Returns the borrowed library handle, or null if the endpoint has no file descriptor.
    php_poll_handle *get_handle() const { return handle_; }
    int get_fd() const { return fd_; }

    /// Returns the owner's weak handle object, borrowed, or null.
    zend_object *get_weak_handle() const { return weak_handle_; }

    /// Takes over one reference to `object`. `target` points to this endpoint until it closes.
    void attach_weak_handle(zend_object *object, Endpoint *&target);

    /// Clears the weak handle's `target`, and returns the reference that the endpoint held.
    zend_object *detach_weak_handle();

    /// Calls `visit(dependent)` for each endpoint that uses this endpoint's file descriptor.
    void for_each_dependent(auto visit) { dependents_.for_each(visit); }

    virtual StreamEndpoint *as_stream() { return nullptr; }

    /// Invalidates and releases the handle, and notifies the dependents.
    virtual void invalidate_handle();

    /// Invalidates the handle and deletes the endpoint.
    void close();

protected:
    explicit Endpoint(const void *owner);
    virtual ~Endpoint() = default;

    /// Returns the endpoint of `owner`, or null. Never dereferences `owner`.
    static Endpoint *find(const void *owner);

    /// Creates a handle for `fd`, unless the current handle has that `fd`. `is_stable` means that
    /// invalidate_handle() is called before `fd` closes.
    void set_fd(int fd, bool is_stable);

    /// Makes this endpoint a dependent of `fd_owner`.
    void set_fd_owner(Endpoint &fd_owner) { fd_owner.dependents_.push_back(*this); }

    /// Called when the handle of the fd owner is invalidated.
    virtual void on_fd_owner_invalidated() { invalidate_handle(); }

private:
    const void *owner_;
    php_poll_handle *handle_ = nullptr;
    int fd_ = -1;
    IntrusiveList<Endpoint> dependents_;
    zend_object *weak_handle_ = nullptr;
    Endpoint **weak_handle_target_ = nullptr;
};

} // namespace io_poll
