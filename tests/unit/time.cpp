#include "lib/base/time.hpp"

#include "catch.hpp"

#include <limits>

using namespace php_poll;

TEST_CASE("milliseconds round up, and whole ones gain nothing") {
    CHECK(to_milliseconds(0) == 0);
    CHECK(to_milliseconds(1) == 1);
    CHECK(to_milliseconds(millisecond) == 1);
    CHECK(to_milliseconds(millisecond + millisecond / 2) == 2);
    CHECK(to_milliseconds(forever) == -1);
}

TEST_CASE("long timeouts saturate") {
    CHECK(to_milliseconds(((1ULL << 32) + 50) * millisecond) == INT_MAX);
    CHECK(to_milliseconds(forever - 1) == INT_MAX);
    CHECK(to_timespec(forever - 1).tv_sec == INT_MAX / 1000);
    CHECK(add_saturating(5, forever - 4) == never);
    CHECK(get_time_until(3, 5) == 0);
    CHECK(get_time_until(never, 5) == forever);

    const timespec longest{std::numeric_limits<time_t>::max(), 999'999'999};
    CHECK(to_duration(&longest).value_or(0) >= INT_MAX * second);
}

TEST_CASE("a timespec must be normalised and not negative") {
    const timespec good{2, 5};
    CHECK(to_duration(&good) == 2 * second + 5);
    CHECK(to_duration(nullptr) == forever);
    for (const timespec bad : {timespec{-1, 0}, timespec{0, -1}, timespec{0, 1'000'000'000}}) {
        CHECK_FALSE(to_duration(&bad).has_value());
    }
}
