/* The clocks of Windows. */
#ifdef _WIN32

#include <winsock2.h>

#include "internal.h"

void start_system(void) {
    WSADATA details;
    expect_ok(WSAStartup(MAKEWORD(2, 2), &details));
}

uint64_t clock_now(void) {
    LARGE_INTEGER ticks, per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    const uint64_t count = ticks.QuadPart, rate = per_second.QuadPart;
    return count / rate * SECOND + count % rate * SECOND / rate;
}

static uint64_t to_nanoseconds(FILETIME time) {
    return ((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) * 100;
}

uint64_t thread_cpu_time(void) {
    FILETIME creation, end, kernel, user;
    assert_true(GetThreadTimes(GetCurrentThread(), &creation, &end, &kernel, &user));
    return to_nanoseconds(kernel) + to_nanoseconds(user);
}

void pause_for(uint64_t nanoseconds) {
    for (const uint64_t end = clock_now() + nanoseconds; clock_now() < end;) {
        Sleep(1);
    }
}

/* Sockets are handles, which are small multiples of four. */
int open_descriptor_count(void) {
    int count = 0;
    for (int fd = 4; fd < 4096; fd += 4) {
        count += is_open(fd);
    }
    return count;
}

uint64_t signal_state(void) {
    return 0;
}

#endif
