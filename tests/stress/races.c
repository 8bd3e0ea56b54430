// Notifies before and after each system call of a waiter in turn, as another thread could.
// threads.c reaches these interleavings only by chance.
#include "support/kernel.h"
#include "support/notify_waiter.h"

enum { SLEEP_COUNT = 3 };

static php_poll_handle *handle;
static unsigned published_count, consumed_count, sleep_count;
static int countdown; // of calls to notify_at_countdown()

static void publish(void) {
    ++published_count;
    php_poll_notify(handle);
}

static void notify_at_countdown(void) {
    if (--countdown == 0) {
        publish();
    }
}

static bool notify_during_sleep(uint64_t timeout) {
    (void)timeout;
    EXPECT(consumed_count == published_count, "the waiter sleeps after %u of %u notifications",
           consumed_count, published_count);
    ++sleep_count;
    publish();
    return true;
}

/// Returns false if the waiter has fewer than `point_count` preemption points.
static bool run_waiter(php_poll_backend_type backend, WaiterMode mode, int point_count) {
    kernel = (Kernel){.sleep = notify_during_sleep, .preempt = notify_at_countdown};
    published_count = consumed_count = sleep_count = 0;
    countdown = point_count;
    handle = php_poll_notify_handle_create();
    const Waiter waiter = create_waiter(backend, mode, handle);
    while (sleep_count < SLEEP_COUNT) {
        wait_for_notification(&waiter);
        php_poll_notify_clear(handle);
        consumed_count = published_count;
        rearm_watcher(&waiter);
    }
    php_poll_destroy(waiter.context);
    php_poll_handle_release(handle);
    return countdown <= 0;
}

static void a_notification_at_any_system_call_is_reported(php_poll_backend_type backend) {
    for (WaiterMode mode = PLAIN; mode < MODE_COUNT; ++mode) {
        int point_count = 1;
        while (run_waiter(backend, mode, point_count)) {
            ++point_count;
        }
        REQUIRE(point_count > 4 * SLEEP_COUNT); // each sleep has a poll and a write
    }
}

int main(void) {
    static const Test tests[] = {TEST(a_notification_at_any_system_call_is_reported)};
    return run_tests(tests, COUNT_OF(tests), NULL);
}
