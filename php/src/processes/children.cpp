#include "php/src/processes/children.hpp"

#include <new>
#include <sys/wait.h>
#include <utility>

namespace io_poll {
namespace {

constexpr uint32_t max_probes_per_spawn = 8;

struct ChildrenState {
    ChildTable by_pid;
    uint32_t spawns_since_prune = 0;
};

ZEND_TLS ChildrenState children;

/// Returns `pid` if the child has exited, 0 while it runs, or -1 if `pid` is not a child.
pid_t probe_exit(pid_t pid) {
    int status;
    return php_poll_process_exit_probe(pid, -1, &status);
}

std::optional<int> get_handle_status(php_poll_handle *handle) {
    int status;
    return php_poll_process_handle_status(handle, &status) ? std::optional(status) : std::nullopt;
}

} // namespace

bool ProcessWatch::open(pid_t pid) {
    Child *child = children.by_pid.find(pid);
    const bool may_reap = child && !child->is_reaped();
    pid_ = pid;
    handle_ = php_poll_process_handle_create(pid, may_reap ? PHP_POLL_PROCESS_RECORD
                                                           : PHP_POLL_PROCESS_PEEK);
    if (handle_ && may_reap) {
        child_ = child;
        child_->add_watch(*this);
    }
    return handle_;
}

void ProcessWatch::close() {
    if (child_) {
        std::exchange(child_, nullptr)->remove_watch(*this);
    }
    php_poll_handle_release(std::exchange(handle_, nullptr));
}

std::optional<int> ProcessWatch::get_status() const {
    return child_ ? child_->get_status() : get_handle_status(handle_);
}

void Child::release() {
    if (--reference_count_ == 0) {
        delete this;
    }
}

void Child::add_watch(ProcessWatch &watch) {
    retain();
    watches_.push_back(watch);
}

void Child::remove_watch(ProcessWatch &watch) {
    const bool has_status = get_status().has_value();
    watch.unlink();
    if (!is_watched() && (owner_ == Owner::watches || owner_ == Owner::none)) {
        if (has_status) {
            erase_record();
        } else if (owner_ == Owner::watches && !is_reaped()) {
            waitpid(pid, nullptr, WNOHANG);
        }
    }
    release();
}

std::optional<int> Child::get_status() {
    watches_.for_each([this](const ProcessWatch &watch) {
        if (const std::optional<int> status = get_handle_status(watch.get_handle())) {
            set_reaped(status);
        }
    });
    return status_;
}

void Child::set_reaped(std::optional<int> status) {
    is_reaped_ = true;
    status_ = status_ ? status_ : status;
}

bool Child::is_reaped() {
    // A forked process cannot wait for the children of its parent, so ECHILD proves nothing there.
    if (!get_status() && !is_reaped_ && probe_exit(pid) < 0 && parent_pid_ == getpid()) {
        is_reaped_ = true;
    }
    return is_reaped_;
}

bool Child::is_waitable() {
    return is_reaped() ? php_poll_reaped_peek(pid, nullptr, nullptr) != 0 : parent_pid_ == getpid();
}

void Child::erase_record() const {
    if (status_ && children.by_pid.find(pid) == this) {
        php_poll_reaped_forget(pid);
    }
}

bool Child::release_resource() {
    owner_ = Owner::none;
    if (get_status()) {
        erase_record();
    } else if (is_watched() && probe_exit(pid) > 0) {
        owner_ = Owner::watches;
    }
    return status_ || is_watched();
}

Child *ChildTable::find(zend_ulong key) const {
    return table_ ? static_cast<Child *>(zend_hash_index_find_ptr(table_, key)) : nullptr;
}

void ChildTable::insert(zend_ulong key, Child &child) {
    if (!table_) {
        const dtor_func_t release_child = [](zval *entry) {
            static_cast<Child *>(Z_PTR_P(entry))->release();
        };
        ALLOC_HASHTABLE(table_);
        zend_hash_init(table_, 0, nullptr, release_child, false);
    }
    child.retain();
    zend_hash_index_update_ptr(table_, key, &child);
}

void ChildTable::erase(zend_ulong key) {
    zend_hash_index_del(table_, key);
}

void ChildTable::clear() {
    if (table_) {
        zend_hash_destroy(table_);
        efree(std::exchange(table_, nullptr));
    }
}

Child &register_child(pid_t pid, Child::Owner owner) {
    if (Child *previous = children.by_pid.find(pid)) {
        previous->set_reaped(previous->get_status());
        previous->erase_record();
    }
    prune_children();
    Child &child = *new Child(pid, owner);
    children.by_pid.insert(pid, child);
    return child;
}

void prune_children() {
    if (++children.spawns_since_prune * max_probes_per_spawn < children.by_pid.size()) {
        return;
    }
    children.spawns_since_prune = 0;
    children.by_pid.for_each([](zend_ulong pid, Child &child) {
        if (!child.is_waitable()) {
            children.by_pid.erase(pid);
        }
    });
}

bool has_reaped_children() {
    return children.by_pid.size() != 0 && php_poll_reaped_count() != 0;
}

void reset_children() {
    children.by_pid.for_each([](zend_ulong, Child &child) { child.erase_record(); });
    children.by_pid.clear();
    children = {};
}

} // namespace io_poll
