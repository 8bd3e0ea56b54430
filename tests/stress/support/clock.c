#include "clock.h"

#include "require.h"

#include <sys/eventfd.h>

typedef struct Alarm {
    int fd;
    uint64_t deadline;
} Alarm;

static const uint64_t start_of_time = 1000 * SECOND;
static uint64_t elapsed;
static Alarm alarms[16];
static size_t alarm_count;

uint64_t clock_now(void) {
    return start_of_time + elapsed;
}

void clock_reset(void) {
    elapsed = 0;
}

void clock_advance(uint64_t duration) {
    elapsed += duration;
    for (size_t index = alarm_count; index-- != 0;) {
        if (alarms[index].deadline <= clock_now()) {
            REQUIRE(eventfd_write(alarms[index].fd, 1) == 0);
            alarms[index] = alarms[--alarm_count];
        }
    }
}

void alarm_forget(int fd) {
    for (size_t index = alarm_count; index-- != 0;) {
        if (alarms[index].fd == fd) {
            alarms[index] = alarms[--alarm_count];
        }
    }
}

void alarm_set(int fd, uint64_t deadline) {
    eventfd_t rings;
    eventfd_read(fd, &rings);
    alarm_forget(fd);
    REQUIRE(alarm_count < COUNT_OF(alarms));
    alarms[alarm_count++] = (Alarm){fd, deadline};
    clock_advance(0);
}

uint64_t until_next_alarm(void) {
    uint64_t next = NEVER;
    for (size_t index = 0; index < alarm_count; ++index) {
        next = least(next, alarms[index].deadline);
    }
    return next == NEVER ? NEVER : next - clock_now();
}
