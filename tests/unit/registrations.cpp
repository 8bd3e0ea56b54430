// Which calls reach the kernel. The backend is a mock with scripted results.
#include "lib/registrations/registration_table.hpp"

#include "catch.hpp"
#include "heap.hpp"

#include <deque>
#include <string>

using namespace php_poll;

namespace {

using Outcome = RegistrationTable::Outcome;

class MockBackend final : public Backend {
public:
    Result<> open() override { return record_call("open"); }
    Result<> add(const Interest &interest) override { return record_call("add", interest); }
    Result<> modify(const Interest &interest) override { return record_call("modify", interest); }
    Result<> remove(int) override { return record_call("remove"); }

    Result<bool> is_registered(int) override {
        return record_call("verify").transform([] { return true; });
    }

    Result<size_t> wait(std::span<php_poll_event>, Duration,
                        const system::SignalBlockGuard *) override {
        return 0;
    }

    std::deque<php_poll_error> results; // calls succeed once this is empty
    std::string calls;
    uint32_t accepted_generation = 0;

private:
    Result<> record_call(const char *name) {
        calls += calls.empty() ? name : std::string(" ") + name;
        const php_poll_error code = results.empty() ? PHP_POLL_ERR_NONE : results.front();
        if (!results.empty()) {
            results.pop_front();
        }
        return code == PHP_POLL_ERR_NONE ? Result<>() : fail(code);
    }

    Result<> record_call(const char *name, const Interest &interest) {
        PHP_POLL_TRY(record_call(name));
        accepted_generation = interest.generation;
        return {};
    }
};

/// A table with epoll's capabilities. It watches one other fd, as a running loop does.
struct EpollFixture {
    static constexpr int fd = 5;
    static constexpr int idle_fd = 50;
    static constexpr FileId file_id = 42;
    static constexpr uint32_t generations_before_wrap = 1000;

    Heap heap;
    const BackendCapabilities capabilities{.type = PHP_POLL_BACKEND_AUTO,
                                           .create = nullptr,
                                           .has_one_shot = true,
                                           .has_stale_registrations = true};
    MockBackend *backend = new MockBackend;
    RegistrationTable table{capabilities, std::unique_ptr<Backend>(backend),
                            UINT32_MAX - generations_before_wrap};

    EpollFixture() {
        REQUIRE(table.add(idle_fd, {PHP_POLL_READ}).has_value());
        take_calls();
    }

    void add_fd(FileId id = unknown_file, Events events = PHP_POLL_READ) {
        REQUIRE((table.cancel_removal(fd, id, events) != nullptr ||
                 table.add(fd, {events, id}).has_value()));
    }

    void modify_fd(FileId id, Events events) {
        REQUIRE(table.modify(fd, *table.find(fd), {events, id}).has_value());
    }

    void remove_fd(FileId id = unknown_file) { table.remove(fd, *table.find(fd), id); }

    void add_and_remove_fd(FileId id = unknown_file, Events events = PHP_POLL_READ) {
        add_fd(id, events);
        remove_fd(id);
        take_calls();
    }

    /// Returns the generation of the stale registration.
    uint32_t make_stale_registration(int stale_fd = fd) {
        Registration *registration = *table.add(stale_fd, {PHP_POLL_READ});
        backend->results = {PHP_POLL_ERR_INVALID};
        table.remove_immediately(stale_fd, *registration);
        take_calls();
        return backend->accepted_generation;
    }

    Outcome report_event(uint32_t generation) {
        return table.handle_unexpected_event(make_backend_event(fd, generation, PHP_POLL_READ));
    }

    Outcome report_event() { return report_event(backend->accepted_generation); }

    std::string take_calls() const { return std::exchange(backend->calls, {}); }

    bool matches_generation(uint32_t generation) {
        return table.match(make_backend_event(fd, generation, PHP_POLL_READ)) != nullptr;
    }
};

} // namespace

TEST_CASE_METHOD(EpollFixture, "a removal reaches the kernel only when the kernel reports the fd") {
    add_and_remove_fd();
    table.flush();
    CHECK(take_calls().empty());
    CHECK_FALSE(matches_generation(backend->accepted_generation));
    CHECK(report_event() == Outcome::cancelled);
    CHECK(take_calls() == "remove");
}

TEST_CASE_METHOD(EpollFixture, "a table that watches nothing applies its removals") {
    add_and_remove_fd();
    table.remove(idle_fd, *table.find(idle_fd), unknown_file);
    table.flush();
    CHECK(take_calls() == "remove remove");
}

TEST_CASE_METHOD(EpollFixture, "an embedded context defers no removal") {
    add_and_remove_fd();
    REQUIRE(table.stop_deferring());
    CHECK(take_calls() == "remove");
    add_fd();
    remove_fd();
    CHECK(take_calls() == "add remove");
}

TEST_CASE_METHOD(EpollFixture, "only the last mask of a known file reaches the kernel") {
    add_fd(file_id);
    take_calls();
    modify_fd(file_id, PHP_POLL_READ | PHP_POLL_WRITE);
    modify_fd(file_id, PHP_POLL_READ);
    CHECK(table.apply_changes() == -1);
    CHECK(take_calls().empty());

    modify_fd(file_id, PHP_POLL_READ | PHP_POLL_WRITE);
    modify_fd(file_id, PHP_POLL_WRITE);
    CHECK(take_calls().empty());
    CHECK(table.apply_changes() == -1);
    CHECK(take_calls() == "modify");
    CHECK(table.find(fd)->kernel_events == PHP_POLL_WRITE);
}

TEST_CASE_METHOD(EpollFixture, "a deferred change that fails is retried, unless the fd is closed") {
    const auto [error, is_retried] =
        GENERATE(std::pair(PHP_POLL_ERR_NOMEM, true), std::pair(PHP_POLL_ERR_PERMISSION, true),
                 std::pair(PHP_POLL_ERR_NOSUPPORT, false), std::pair(PHP_POLL_ERR_INVALID, false),
                 std::pair(PHP_POLL_ERR_NOTFOUND, false));
    add_fd(file_id);
    modify_fd(file_id, PHP_POLL_WRITE);
    backend->results = {error};
    const Result<int> closed_fd = table.apply_changes();
    CHECK((is_retried ? has_error(closed_fd, error) : closed_fd == fd));
    CHECK(table.should_report_change_failure() == is_retried);
    if (!is_retried) {
        CHECK(table.take_closed_registration().state == Registration::closed);
    }
    CHECK(matches_generation(backend->accepted_generation) == is_retried);
    take_calls();
    CHECK(table.apply_changes() == -1);
    CHECK(take_calls() == (is_retried ? "modify" : ""));
    modify_fd(file_id, PHP_POLL_READ | PHP_POLL_WRITE);
    CHECK(take_calls() == (is_retried ? "modify" : "add"));
}

TEST_CASE_METHOD(EpollFixture, "a removal cancels a deferred change") {
    add_fd(file_id);
    modify_fd(file_id, PHP_POLL_WRITE);
    table.remove_immediately(fd, *table.find(fd));
    CHECK(table.apply_changes() == -1);
    CHECK(take_calls() == "add remove");
    CHECK(table.find(fd) == nullptr);
}

TEST_CASE_METHOD(EpollFixture, "a change is immediate without memory, and in an embedded context") {
    add_fd(file_id);
    heap.exhausted = true;
    modify_fd(file_id, PHP_POLL_WRITE);
    CHECK(take_calls() == "add modify");

    heap.exhausted = false;
    modify_fd(file_id, PHP_POLL_READ);
    REQUIRE(table.stop_deferring());
    CHECK(take_calls() == "modify");
    modify_fd(file_id, PHP_POLL_WRITE);
    CHECK(take_calls() == "modify");
}

TEST_CASE_METHOD(EpollFixture, "the removal of a context's pollable fd is not deferred") {
    PollableFdMarker marker;
    marker.set_fd(fd);
    add_fd();
    remove_fd();
    CHECK(take_calls() == "add remove");
    marker.set_fd(-1);
    add_fd();
    remove_fd();
    CHECK(take_calls() == "add");
}

TEST_CASE_METHOD(EpollFixture, "removals are immediate for a while after a fork") {
    add_fd();
    ++system::fork_count;
    remove_fd();
    CHECK(take_calls() == "add remove");
    add_and_remove_fd();
    add_fd();
    remove_fd();
    CHECK(take_calls() == "add");
}

TEST_CASE_METHOD(EpollFixture, "an untracked registration can be reused or removed") {
    for (int other_fd = 100; other_fd < 110; ++other_fd) {
        table.remove(other_fd, **table.add(other_fd, {PHP_POLL_READ}), unknown_file);
    }
    add_and_remove_fd(file_id);
    table.flush();
    CHECK(take_calls().empty());
    SECTION("reused") {
        backend->results = {PHP_POLL_ERR_EXISTS};
        add_fd(file_id);
        CHECK(take_calls() == "add modify");
        remove_fd();
        backend->results = {PHP_POLL_ERR_EXISTS};
        add_fd();
        CHECK(take_calls() == "add");
    }
    SECTION("removed") {
        CHECK(report_event() == Outcome::cancelled);
        CHECK(take_calls() == "remove");
    }
    SECTION("stale, because the fd has a new file") {
        add_and_remove_fd();
        add_fd();
        CHECK(take_calls() == "modify");
    }
}

TEST_CASE_METHOD(EpollFixture, "from its second re-arm, a one-shot watcher needs no modify") {
    constexpr Events one_shot = PHP_POLL_READ | PHP_POLL_ONESHOT;
    const auto fire_and_rearm = [&](FileId id) {
        table.disarm_one_shot(fd, *table.find(fd), true);
        table.flush();
        modify_fd(id, one_shot);
        return take_calls();
    };
    add_fd(file_id, one_shot);
    CHECK(fire_and_rearm(file_id) == "add modify");
    CHECK(fire_and_rearm(file_id).empty());
    CHECK(fire_and_rearm(unknown_file) == "verify");

    // Unless it is reported while disarmed, as when another thread does the reading.
    table.disarm_one_shot(fd, *table.find(fd), true);
    report_event();
    modify_fd(file_id, one_shot);
    CHECK(take_calls() == "modify modify");
    CHECK(fire_and_rearm(file_id) == "modify");
    CHECK(fire_and_rearm(file_id) == "modify");
}

TEST_CASE_METHOD(EpollFixture, "a removal that cannot be queued is applied at once") {
    add_fd();
    heap.exhausted = true;
    remove_fd();
    CHECK(take_calls() == "add remove");
}

TEST_CASE_METHOD(EpollFixture, "adding the same handle again needs no call") {
    add_and_remove_fd(file_id);
    add_fd(file_id);
    table.flush();
    CHECK(take_calls().empty());
}

TEST_CASE_METHOD(EpollFixture, "adding an edge-triggered handle again checks its readiness") {
    add_and_remove_fd(file_id, PHP_POLL_READ | PHP_POLL_ET);
    add_fd(file_id, PHP_POLL_READ | PHP_POLL_ET);
    CHECK(take_calls() == "modify");
}

TEST_CASE_METHOD(EpollFixture, "adding the fd again with another file id needs one failed add") {
    add_and_remove_fd(file_id);
    backend->results = {PHP_POLL_ERR_EXISTS};
    add_fd(file_id + 1);
    CHECK(take_calls() == "add");
    CHECK(matches_generation(backend->accepted_generation));
}

TEST_CASE_METHOD(EpollFixture, "a failed add proves nothing for a possibly stale fd") {
    const uint32_t stale_generation = make_stale_registration();
    backend->results = {PHP_POLL_ERR_EXISTS};
    add_fd();
    CHECK(take_calls() == "add modify");
    CHECK(matches_generation(backend->accepted_generation));
    CHECK_FALSE(matches_generation(stale_generation));
}

TEST_CASE_METHOD(EpollFixture, "a stale registration does not slow other fds") {
    make_stale_registration(fd + 1);
    add_and_remove_fd();
    backend->results = {PHP_POLL_ERR_EXISTS};
    add_fd();
    CHECK(take_calls() == "add");
}

TEST_CASE_METHOD(EpollFixture, "an fd that keeps getting new files needs one call for each") {
    make_stale_registration();
    add_and_remove_fd();
    backend->results = {PHP_POLL_ERR_NOTFOUND};
    add_fd();
    CHECK(take_calls() == "modify add");
    remove_fd();
    add_fd();
    CHECK(take_calls() == "add");
}

TEST_CASE_METHOD(EpollFixture, "a rebuild resumes after a failure; then removals are immediate") {
    const uint32_t stale_generation = make_stale_registration();
    add_fd();
    CHECK(report_event(stale_generation) == Outcome::stale);

    take_calls();
    REQUIRE(table.begin_full_rebuild().has_value());
    backend->results = {PHP_POLL_ERR_NONE, PHP_POLL_ERR_NOMEM};
    CHECK(has_error(table.register_pending(), PHP_POLL_ERR_NOMEM));
    CHECK(table.register_pending().has_value());
    remove_fd();
    CHECK(take_calls() == "verify verify open add add add remove");
}

TEST_CASE_METHOD(EpollFixture, "a rebuild is requested before a stale generation repeats") {
    make_stale_registration();
    add_fd();
    while (backend->accepted_generation != 0) {
        REQUIRE_FALSE(table.get_stale_tracker().is_rebuild_requested());
        modify_fd(unknown_file, PHP_POLL_READ);
    }
    CHECK(table.get_stale_tracker().is_rebuild_requested());
}

TEST_CASE("a repeated stale event ends the count, also after events that do not repeat") {
    StaleEventCounter counter;
    for (const uint32_t generation : {1U, 2U, 7U, 8U, 7U}) {
        counter.record(generation);
        REQUIRE_FALSE(counter.has_completed_cycle());
    }
    counter.record(8);
    CHECK(counter.has_completed_cycle());
    CHECK(counter.get_count() == 5);
}
