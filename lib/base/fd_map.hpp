#pragma once

#include "lib/base/result.hpp"
#include "lib/base/vector.hpp"

#include <array>

namespace php_poll {

/// A map from file descriptor to `T`, in pages that exist only while they are used, so that a high
/// fd is cheap. Entries never move. `T{}` is an unused entry, and converts to false.
template <typename T>
class FdMap : NonCopyable {
public:
    ~FdMap() { clear(); }

    /// Returns null, or an entry that may be unused.
    T *find(int fd) {
        const size_t page_index = get_page_index(fd);
        Page *page = page_index < pages_.size() ? pages_[page_index] : nullptr;
        return page != nullptr ? &page->entries[get_offset(fd)] : nullptr;
    }

    /// `fd` must have been inserted.
    T &operator[](int fd) { return pages_[get_page_index(fd)]->entries[get_offset(fd)]; }

    /// The entry of `fd` must be unused. Returns null if memory is exhausted.
    [[gnu::noinline]] T *insert(int fd) {
        const size_t page_index = get_page_index(fd);
        if (!pages_.grow_to(page_index + 1, nullptr)) {
            return nullptr;
        }
        Page *&page = pages_[page_index];
        if (page == nullptr) {
            page = spare_page_ != nullptr ? std::exchange(spare_page_, nullptr) : new Page;
            if (page == nullptr) {
                return nullptr;
            }
        }
        const auto offset = static_cast<uint32_t>(get_offset(fd));
        const bool is_first = page->used_count++ == 0;
        page->min_offset = is_first ? offset : std::min(page->min_offset, offset);
        page->max_offset = is_first ? offset : std::max(page->max_offset, offset);
        return &page->entries[offset];
    }

    void erase(int fd) {
        Page *&page = pages_[get_page_index(fd)];
        page->entries[get_offset(fd)] = T{};
        if (--page->used_count == 0) {
            delete std::exchange(spare_page_, std::exchange(page, nullptr));
        }
    }

    /// Returns the lowest fd from `start` on whose entry is used, or -1.
    int find_next(size_t start) const {
        for (size_t index = start / page_size; index < pages_.size(); ++index) {
            if (const Page *page = pages_[index]) {
                const size_t base = index * page_size;
                for (size_t fd = std::max(start, base + page->min_offset);
                     fd <= base + page->max_offset; ++fd) {
                    if (page->entries[fd - base]) {
                        return static_cast<int>(fd);
                    }
                }
            }
        }
        return -1;
    }

    /// Calls `visit(fd, entry)` for each used entry until it fails. It may insert and erase.
    template <typename Visit>
    Result<> try_for_each(Visit visit) {
        for (int fd = find_next(0); fd >= 0; fd = find_next(static_cast<size_t>(fd) + 1)) {
            PHP_POLL_TRY(visit(fd, (*this)[fd]));
        }
        return {};
    }

    /// As try_for_each(), for a `visit` that cannot fail.
    template <typename Visit>
    void for_each(Visit visit) {
        std::ignore = try_for_each([&](int fd, T &entry) {
            visit(fd, entry);
            return Result<>();
        });
    }

    void clear() {
        for (Page *page : pages_) {
            delete page;
        }
        pages_.reset();
        delete std::exchange(spare_page_, nullptr);
    }

private:
    static constexpr size_t page_size = 256;

    struct Page : Allocated {
        uint64_t used_count = 0;
        uint32_t min_offset = 0; // every used entry lies between the two offsets
        uint32_t max_offset = 0;
        std::array<T, page_size> entries{};
    };

    static size_t get_page_index(int fd) { return static_cast<unsigned>(fd) / page_size; }
    static size_t get_offset(int fd) { return static_cast<unsigned>(fd) % page_size; }

    Vector<Page *> pages_;
    Page *spare_page_ = nullptr; // lets a single fd be inserted and erased without allocation
};

} // namespace php_poll
