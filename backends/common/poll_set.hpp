// What poll and WSAPoll share: an array that is kept between waits, and a scan that resumes.
#pragma once

#include "lib/base/fd_map.hpp"
#include "lib/platform/backend.hpp"

namespace php_poll {

/// `Traits` supplies the array's `Entry`, `closed_bit`, `validate_fd(fd)` and `to_entry(interest)`.
template <typename Traits>
class PollSet : public Backend {
public:
    using Entry = Traits::Entry;

    Result<> open() override {
        entries_.clear();
        slots_.clear();
        return {};
    }

    Result<> add(const Interest &interest) final {
        if (!interest.is_fd_validated) {
            PHP_POLL_TRY(Traits::validate_fd(interest.fd));
        }
        Slot *slot = contains(interest.fd) ? &slots_[interest.fd] : append_entry(interest.fd);
        if (slot == nullptr) {
            return fail(PHP_POLL_ERR_NOMEM);
        }
        slot->events = interest.events & (UINT32_MAX >> index_bits);
        entries_[slot->end_index - 1] = Traits::to_entry(interest);
        return {};
    }

    Result<> modify(const Interest &interest) final { return add(interest); }

    [[gnu::noinline]] Result<> remove(int fd) final {
        if (contains(fd)) {
            const uint32_t end_index = slots_[fd].end_index;
            slots_[get_fd(entries_.back())].end_index = end_index & max_entries;
            entries_[end_index - 1] = entries_.back();
            slots_.erase(fd);
            entries_.pop_back();
            entries_.trim(entries_.size());
        }
        return {};
    }

    Result<bool> is_registered(int fd) final {
        const Result<> validated =
            contains(fd) ? Traits::validate_fd(fd) : fail(PHP_POLL_ERR_INVALID);
        if (has_error(validated, PHP_POLL_ERR_INVALID) ||
            has_error(validated, PHP_POLL_ERR_NOSUPPORT)) {
            return false;
        }
        return validated.transform([] { return true; });
    }

protected:
    static int get_fd(const Entry &entry) { return static_cast<int>(entry.fd); }

    std::span<Entry> get_entries() { return {entries_.data(), entries_.size()}; }

    /// For a kernel whose entries cannot distinguish READ from RDHUP. Omits PRI.
    Events get_requested_events(const Entry &entry) { return slots_[get_fd(entry)].events; }

    /// Fills `events` with the entries for which `translate` returns events, starting where the
    /// previous call stopped. An fd that was closed is reported once and then leaves the array.
    template <typename Translate>
    size_t collect_events(std::span<php_poll_event> events, Translate translate) {
        const auto is_ready = [](const Entry &entry) { return entry.revents != 0; };
        size_t count = 0;
        bool has_closed_fd = false;
        const auto scan_range = [&](Entry *entry, Entry *end) {
            for (; count < events.size() && (entry = std::find_if(entry, end, is_ready)) != end;
                 ++entry) {
                if (const Events revents = translate(*entry)) {
                    events[count++] = make_backend_event(get_fd(*entry), 0, revents);
                    resume_index_ = static_cast<size_t>(entry - entries_.begin()) + 1;
                    has_closed_fd |= is_closed(*entry);
                }
            }
        };
        Entry *const start = entries_.begin() + std::min(resume_index_, entries_.size());
        scan_range(start, entries_.end());
        scan_range(entries_.begin(), start);
        if (has_closed_fd) [[unlikely]] {
            remove_closed_fds(events.first(count));
        }
        return count;
    }

    Vector<Entry, 3> entries_;

private:
    static constexpr unsigned index_bits = 27;
    static constexpr uint32_t max_entries = (1U << index_bits) - 1;

    struct Slot {
        uint32_t end_index : index_bits = 0; // the index in entries_ plus 1, or 0 if unused
        uint32_t events : 32 - index_bits = 0;
    };

    static bool is_closed(const Entry &entry) { return (entry.revents & Traits::closed_bit) != 0; }

    bool contains(int fd) {
        const Slot *slot = slots_.find(fd);
        return slot != nullptr && slot->end_index != 0;
    }

    [[gnu::noinline]] Slot *append_entry(int fd) {
        if (entries_.size() == max_entries || !entries_.push_back({})) {
            return nullptr;
        }
        Slot *slot = slots_.insert(fd);
        if (slot == nullptr) {
            entries_.pop_back();
            return nullptr;
        }
        slot->end_index = entries_.size() & max_entries;
        return slot;
    }

    void remove_closed_fds(std::span<const php_poll_event> events) {
        for (const php_poll_event &event : events) {
            if (is_closed(entries_[slots_[event.fd].end_index - 1])) {
                std::ignore = remove(event.fd);
            }
        }
    }

    FdMap<Slot> slots_;
    size_t resume_index_ = 0;
};

} // namespace php_poll
