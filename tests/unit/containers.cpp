#include "lib/base/fd_map.hpp"

#include "catch.hpp"
#include "heap.hpp"

#include <climits>
#include <vector>

using namespace php_poll;

TEST_CASE("a vector that cannot grow keeps what it has") {
    Heap heap;
    Vector<size_t> vector;
    REQUIRE(vector.push_back(0));
    heap.exhausted = true;
    while (vector.push_back(vector.size())) {
    }
    CHECK(vector.size() == vector.capacity());
    CHECK(vector.back() == vector.size() - 1);
}

TEST_CASE("a vector gives memory back after a burst") {
    Heap heap;
    Vector<int> vector;
    REQUIRE(vector.grow_to(100'000, 7));
    vector.truncate(3);
    vector.trim(0);
    CHECK(heap.bytes() < 1024);
    CHECK(std::vector<int>(vector.begin(), vector.end()) == std::vector<int>{7, 7, 7});
}

TEST_CASE("a descriptor map pays for the pages in use") {
    Heap heap;
    FdMap<int> map;
    *map.insert(1'000'000) = 1;
    CHECK(heap.bytes() < 40'000);
    CHECK(map.find(999) == nullptr);
    CHECK(map.find(-1) == nullptr);
    CHECK(map.find(INT_MAX) == nullptr);

    const size_t allocations = heap.allocations;
    map.erase(1'000'000);
    *map.insert(3) = 2;
    CHECK(heap.allocations == allocations);
    CHECK(map.find(1'000'000) == nullptr);
}

TEST_CASE("a descriptor map can be emptied while it is visited") {
    Heap heap;
    FdMap<int> map;
    const std::vector<int> numbers{0, 255, 256, 700, 5000};
    for (const int fd : numbers) {
        *map.insert(fd) = 1;
    }
    std::vector<int> visited;
    map.for_each([&](int fd, int /*entry*/) {
        visited.push_back(fd);
        map.erase(fd);
        return PHP_POLL_ERR_NONE;
    });
    CHECK(visited == numbers);
    CHECK(heap.bytes() < 2048);
}
