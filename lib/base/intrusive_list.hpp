// A doubly linked list whose items contain their nodes, so that insertion cannot fail.
#pragma once

#include "lib/base/types.hpp"

namespace php_poll {

/// An item derives from one ListNode for each list that can contain it; `Tag` selects the node.
template <typename Tag>
struct ListNode {
    ListNode *previous = nullptr;
    ListNode *next = nullptr;
};

template <typename T, typename Tag = T>
class IntrusiveList : NonCopyable {
    using Node = ListNode<Tag>;

public:
    /// Stays valid while other items are inserted and removed.
    struct Iterator {
        Node *node;

        T &operator*() const { return static_cast<T &>(*node); }
        void operator++() { node = node->next; }
        bool operator==(const Iterator &) const = default;
    };

    Iterator begin() { return {sentinel_.next}; }
    Iterator end() { return {&sentinel_}; }
    bool empty() const { return sentinel_.next == &sentinel_; }
    T &front() { return *begin(); }
    T &back() { return static_cast<T &>(*sentinel_.previous); }

    void push_front(T &item) { insert_before(*sentinel_.next, item); }
    void push_back(T &item) { insert_before(sentinel_, item); }

    T &pop_front() {
        T &item = front();
        remove(item);
        return item;
    }

    static void remove(T &item) {
        Node &node = item;
        node.previous->next = node.next;
        node.next->previous = node.previous;
        node.next = nullptr;
    }

private:
    static void insert_before(Node &successor, Node &node) {
        node = {successor.previous, &successor};
        successor.previous->next = &node;
        successor.previous = &node;
    }

    Node sentinel_{&sentinel_, &sentinel_};
};

} // namespace php_poll
