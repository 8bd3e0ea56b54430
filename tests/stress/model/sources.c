// Makes handles ready, and takes what they hold: buffered input, wake-ups, signals and exits.
#include "model.h"

#include "../support/processes.h"

/// Real-time signals queue, so each one sent can be accounted for.
int signal_of(const Handle *handle) {
    return SIGRTMIN + (int)(handle - model.handles);
}

/// It has let go of our descriptors by the time this returns.
pid_t start_child(void) {
    const pid_t pid = forked();
    if (pid == 0) {
        closefrom(3);
        raise(SIGSTOP);
        _exit(1);
    }
    REQUIRE(waitpid(pid, NULL, WUNTRACED) == pid);
    return pid;
}

static void await_child_exit(Handle *handle) {
    siginfo_t info;
    REQUIRE(waitid(P_PID, (id_t)handle->pid, &info, WEXITED | WNOWAIT) == 0);
    handle->is_raised = true;
}

static void kill_child(Handle *handle) {
    if (!handle->is_raised) {
        REQUIRE(kill(handle->pid, SIGKILL) == 0);
        await_child_exit(handle);
    }
}

/// Succeeds until a wait has seen the exit, and fails with ESRCH from then on.
static void kill_through_handle(Handle *handle) {
    const int result = php_poll_process_handle_kill(handle->real, SIGKILL);
    REQUIRE(handle->has_status ? result == -1 && errno == ESRCH : result == 0);
    if (!handle->is_raised) {
        await_child_exit(handle);
    }
}

/// Its status is there to be waited for, unless the handle has reaped it without a record.
void end_child(Handle *handle) {
    if (!handle->is_our_child) {
        return;
    }
    kill_child(handle);
    int status = 0;
    const pid_t waited = php_poll_waitpid(handle->pid, &status, WNOHANG);
    REQUIRE(handle->has_status && handle->flags == 0 ? waited == -1 && errno == ECHILD
                                                     : waited == handle->pid && status == SIGKILL);
}

void note_report(Handle *handle) {
    handle->recorded = handle->sent;
    handle->has_status |= handle->is_our_child;
}

static void set_buffered(Handle *handle, bool buffered) {
    php_poll_handle_set_buffered(handle->real, buffered);
    handle->is_buffered = buffered && handle->event == 0;
}

bool raise_source(Step step) {
    Handle *handle = handle_of(step);
    if (handle == NULL || handle->kind == CONTEXT) {
        return false;
    }
    if (handle->kind == SIGNAL && !handle->is_closed && handle->sent - handle->recorded < 50) {
        send_signal(handle, step.choice % 16 == 1);
    } else if (handle->kind == PROCESS && handle->is_our_child) {
        kill_through_handle(handle);
    }
    php_poll_notify(handle->real);
    handle->is_raised |= handle->kind == NOTIFY;
    set_buffered(handle, true);
    return true;
}

static void take_signal(Handle *handle) {
    php_poll_signal_info info;
    const int signo = php_poll_signal_handle_take(handle->real, &info);
    REQUIRE(signo == (handle->taken < handle->recorded ? signal_of(handle) : 0));
    if (signo != 0) {
        // Without memory for its record, a delivery is only counted, as always on macOS.
        REQUIRE(info.pid == 0 ? progress->struck != NULL || kernel.is_under_double
                              : info.value == (intptr_t)handle->taken);
        ++handle->taken;
    }
}

bool consume_source(Step step) {
    Handle *handle = handle_of(step);
    if (handle == NULL) {
        return false;
    }
    take_signal(handle);
    int status = SIGKILL;
    REQUIRE(php_poll_process_handle_status(handle->real, &status) == handle->has_status);
    REQUIRE(status == SIGKILL);
    php_poll_notify_clear(handle->real);
    handle->is_raised &= handle->kind != NOTIFY;
    set_buffered(handle, false);
    return true;
}
