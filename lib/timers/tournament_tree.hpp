// A tournament tree in an array. Node 1 is the root, the children of node n are 2n and 2n + 1, the
// second half of the array holds the leaves, and each inner node is a copy of its earlier child.
#pragma once

#include "lib/timers/timer_key.hpp"

namespace php_poll {

/// Writes `key`, which has the highest sequence number, to `node` and to each ancestor that has a
/// later deadline. Returns true if that includes the root.
template <typename Key>
bool sift_up(Key *tree, size_t node, Key key) {
    for (; node != 0 && key.deadline < tree[node].deadline; node /= 2) {
        tree[node] = key;
    }
    return node == 0;
}

/// Writes `key` to `node`, recomputes its ancestors, and returns the root.
template <auto select = select_earlier, typename Key>
Key update_path(Key *tree, size_t node, Key key) {
    for (; node != 1; node /= 2) {
        tree[node] = key;
        key = select(key, tree[node ^ 1]);
    }
    return tree[1] = key;
}

} // namespace php_poll
