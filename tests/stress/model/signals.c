// Sends signals, and checks what becomes of unread deliveries when a signal is given back.
#include "model.h"

#include "../support/processes.h"

#include <string.h>

// Only a forked child has handlers. In the first process, unread deliveries must be discarded.
static bool has_handlers;
static volatile sig_atomic_t handled_counts[HANDLES];
static unsigned expected_counts[HANDLES];

/// During a spawn, the library's handler catches the signal; otherwise it stays pending.
void send_signal(Handle *handle, bool is_spawning) {
    if (is_spawning) {
        php_poll_signal_launch_begin();
    }
    const union sigval serial = {.sival_ptr = (void *)(uintptr_t)handle->sent++};
    REQUIRE(sigqueue(getpid(), signal_of(handle), serial) == 0);
    if (is_spawning) {
        php_poll_signal_launch_end();
    }
}

static void count_delivery(int signo) {
    ++handled_counts[signo - SIGRTMIN];
}

static void set_action(int signo, void (*handler)(int signo)) {
    const struct sigaction action = {.sa_handler = handler};
    REQUIRE(php_poll_sigaction(signo, &action, NULL) == 0);
}

void start_counting_given_back(void) {
    has_handlers = true;
    for (int index = 0; index < HANDLES; ++index) {
        handled_counts[index] = 0;
        expected_counts[index] = 0;
        set_action(signal_of(&model.handles[index]), count_delivery);
    }
}

void note_signal_given_back(Handle *handle) {
    expected_counts[handle - model.handles] += has_handlers ? handle->sent - handle->recorded : 0;
    handle->sent = handle->recorded;
}

void expect_given_back(void) {
    for (int index = 0; index < HANDLES; ++index) {
        EXPECT((unsigned)handled_counts[index] == expected_counts[index],
               "the handler of handle %d ran %d times, expected %u", index, handled_counts[index],
               expected_counts[index]);
    }
}

static Handle *find_open_signal_handle(Step step) {
    for (int offset = 0; offset < HANDLES; ++offset) {
        Handle *handle = &model.handles[(step.target + offset) % HANDLES];
        if (handle->real != NULL && handle->kind == SIGNAL && !handle->is_closed) {
            return handle;
        }
    }
    return NULL;
}

bool close_signal_handle(Step step) {
    Handle *handle = handle_of(step);
    if (handle == NULL || handle->kind != SIGNAL) {
        return false;
    }
    note_signal_given_back(handle);
    handle->is_closed = handle->is_invalid = true;
    php_poll_signal_handle_close(handle->real);
    REQUIRE(!php_poll_signal_is_watched(signal_of(handle)));
    return invalidate_handle(step); // checks that no watcher remains
}

/// Forks a worker that receives a signal and then gives it back. The worker must die of the signal,
/// unless it has waited on the handle and closes it.
bool fork_worker(Step step) {
    Handle *handle = find_open_signal_handle(step);
    if (handle == NULL || fault.error != 0) {
        return false;
    }
    enum { CLOSE, RELEASE_INHERITED, PREPARE_EXEC, METHOD_COUNT };
    const int method = step.choice % METHOD_COUNT;
    const bool is_added = (step.amount & 1) != 0 && !handle->is_invalid;
    const bool has_waited = is_added && (step.amount & 2) != 0;
    const int signo = signal_of(handle);
    const pid_t worker = forked();
    if (worker == 0) {
        set_action(signo, SIG_DFL);
        php_poll_ctx *ctx = php_poll_ctx_create(model.backend, 0);
        php_poll_event event;
        REQUIRE(!is_added || php_poll_handle_add(ctx, handle->real, PHP_POLL_SIGNAL, NULL) == 0);
        REQUIRE(!has_waited || php_poll_wait(ctx, &event, 1, &(struct timespec){0}) == 0);
        send_signal(handle, (step.amount & 4) != 0);
        if (method == CLOSE) {
            handle->is_invalid = true; // the inherited contexts' callbacks check it
            php_poll_signal_handle_close(handle->real);
        } else if (method == RELEASE_INHERITED) {
            php_poll_signal_release_inherited(signo);
        } else {
            php_poll_signal_prepare_exec();
        }
        _exit(0);
    }
    const int expected_status = has_waited && method != PREPARE_EXEC ? 0 : signo;
    const int status = status_of(worker);
    EXPECT(status == expected_status, "the worker's status is %d, expected %d", status,
           expected_status);
    return true;
}
