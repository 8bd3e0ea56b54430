// The children that a ProcessHandle may reap: those of proc_open() and pcntl_fork(), because every
// function that waits for them is hooked. Any other child is left for its owner to wait for.
#pragma once

#include "php/src/zend/intrusive_list.hpp"
#include "php/src/zend/zend.hpp"

#include <optional>

namespace io_poll {

class Child;

/// The state of one ProcessHandle: a library handle, linked to its Child if the process has one.
class ProcessWatch : public ListNode<ProcessWatch> {
public:
    /// Returns false and sets errno as php_poll_process_handle_create() does.
    bool open(pid_t pid);
    void close();

    pid_t get_pid() const { return pid_; }
    php_poll_handle *get_handle() const { return handle_; }
    std::optional<int> get_status() const;

private:
    pid_t pid_ = 0;
    php_poll_handle *handle_ = nullptr;
    Child *child_ = nullptr;
};

/// One child process. Once it is reaped, its pid can be reused, but this record cannot.
/// The table of pids, the table of resources and each ProcessWatch hold a reference.
class Child final : public RequestAllocated {
public:
    /// The code that is responsible for reaping the child.
    enum class Owner : uint8_t {
        script,   // pcntl_fork(): a pcntl wait function
        resource, // proc_open(): proc_close(), or the destructor of the resource
        watches,  // the resource was freed after the exit, so the last watch reaps the child
        none,     // the resource was freed while the child ran
    };

    Child(pid_t child_pid, Owner owner) : pid(child_pid), owner_(owner) {}

    const pid_t pid;

    void retain() { ++reference_count_; }
    void release();

    void add_watch(ProcessWatch &watch);
    void remove_watch(ProcessWatch &watch);
    bool is_watched() const { return !watches_.empty(); }

    /// The wait status, if the child was reaped while it was watched.
    std::optional<int> get_status();

    /// Records that the child was reaped, and keeps `status` unless one is already known.
    void set_reaped(std::optional<int> status);

    /// Whether the child was reaped, so that `pid` can be reused. Until then, makes a system call.
    bool is_reaped();

    /// Whether pcntl's wait functions can still return the child, from the kernel or the registry.
    bool is_waitable();

    /// Removes the child from the library's registry of reaped children.
    void erase_record() const;

    /// Call it before PHP destroys the child's resource. Returns true if PHP must not wait for
    /// `pid` there, because a watch has reaped the child or needs its status.
    bool release_resource();

private:
    const pid_t parent_pid_ = getpid();
    Owner owner_;
    bool is_reaped_ = false;
    uint32_t reference_count_ = 0;
    std::optional<int> status_;
    IntrusiveList<ProcessWatch> watches_;
};

/// Child records by integer key. It is valid when zeroed, and holds a reference to each record.
class ChildTable {
public:
    uint32_t size() const { return table_ ? zend_hash_num_elements(table_) : 0; }
    Child *find(zend_ulong key) const;
    void insert(zend_ulong key, Child &child);
    void erase(zend_ulong key);
    void clear();

    /// Calls `visit(key, child)`, which may erase `key`.
    void for_each(auto visit) {
        if (table_) {
            zend_ulong key;
            void *child;
            ZEND_HASH_FOREACH_NUM_KEY_PTR(table_, key, child) {
                visit(key, *static_cast<Child *>(child));
            }
            ZEND_HASH_FOREACH_END();
        }
    }

private:
    HashTable *table_ = nullptr;
};

/// Records a new child with this `pid`, which replaces any earlier one.
Child &register_child(pid_t pid, Child::Owner owner);

/// Drops the records of children that were waited for, so that a later child with the same pid is
/// not mistaken for one of them. Call it for each spawn; the amortised cost is constant.
void prune_children();

/// Whether the library's registry, which all threads share, may hold a child of this request.
bool has_reaped_children();

/// Frees all records. Call it after the request.
void reset_children();

} // namespace io_poll
