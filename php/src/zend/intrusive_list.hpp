// An intrusive doubly linked list. A zero-initialized list is valid, so thread-local storage can
// hold one without a constructor call.
#pragma once

namespace io_poll {

/// Base class of list items. `Tag` distinguishes the nodes of an item that is in several lists.
template <typename Tag>
struct ListNode {
    ListNode *previous = nullptr;
    ListNode *next = nullptr;

    bool is_linked() const { return next != nullptr; }

    /// Removes the item from its list. Does nothing if the item is not linked.
    void unlink() {
        if (is_linked()) {
            previous->next = next;
            next->previous = previous;
            next = nullptr;
        }
    }
};

/// Does not own its items. Must not be copied or moved while it has any.
template <typename T, typename Tag = T>
class IntrusiveList {
public:
    bool empty() const { return !sentinel_.next || sentinel_.next == &sentinel_; }

    /// Unlinks `item` from its current list, if any, and appends it.
    void push_back(T &item) {
        ListNode<Tag> &node = item;
        node.unlink();
        ListNode<Tag> *last = get_last_node();
        node.previous = last;
        node.next = &sentinel_;
        last->next = &node;
        sentinel_.previous = &node;
    }

    /// Moves all items of `other` to the end of this list.
    void splice_back(IntrusiveList &other) {
        if (!other.empty()) {
            ListNode<Tag> *last = get_last_node();
            last->next = other.sentinel_.next;
            last->next->previous = last;
            sentinel_.previous = other.sentinel_.previous;
            sentinel_.previous->next = &sentinel_;
            other.sentinel_ = {};
        }
    }

    /// Returns the first item, or null if the list is empty.
    T *get_front() const { return empty() ? nullptr : static_cast<T *>(sentinel_.next); }

    /// Unlinks and returns the first item, or returns null if the list is empty.
    T *pop_front() {
        if (empty()) {
            return nullptr;
        }
        ListNode<Tag> *first = sentinel_.next;
        sentinel_.next = first->next;
        first->next->previous = &sentinel_;
        first->next = nullptr;
        return static_cast<T *>(first);
    }

    /// Calls `visit(item)` for each item in order. `visit` must not modify the list.
    void for_each(auto visit) {
        for (auto *node = sentinel_.next; node && node != &sentinel_; node = node->next) {
            visit(static_cast<T &>(*node));
        }
    }

private:
    /// Returns the sentinel if the list is empty.
    ListNode<Tag> *get_last_node() { return sentinel_.previous ? sentinel_.previous : &sentinel_; }

    ListNode<Tag> sentinel_;
};

} // namespace io_poll
