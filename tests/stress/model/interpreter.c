// Runs a program, and holds the two operations that steer it: fork and fail.
#include "model.h"

#include "../support/processes.h"

#include <string.h>
#include <sys/time.h>

Model model;
Progress *progress;
bool tracing;

static const struct {
    int code;
    php_poll_error error;
} fault_errors[FAULT_ERRORS] = {
    {ENOMEM, PHP_POLL_ERR_NOMEM},     {EMFILE, PHP_POLL_ERR_TOOBIG},
    {ENOSPC, PHP_POLL_ERR_SYSTEM},    {EINTR, PHP_POLL_ERR_INTERRUPTED},
    {EPERM, PHP_POLL_ERR_PERMISSION}, {ENOSYS, PHP_POLL_ERR_NOSUPPORT},
};

/// A source that a filter refuses counts as absent.
static int reported_errno(void) {
    const bool is_source =
        strcmp(fault.struck, "signalfd") == 0 || strcmp(fault.struck, "pidfd_open") == 0;
    return is_source && fault.error == EPERM ? ENOSYS : fault.error;
}

bool context_was_refused(const Context *context, bool failed) {
    if (!failed || fault.struck == NULL) {
        return false;
    }
    size_t index = 0;
    while (fault_errors[index].code != reported_errno()) {
        ++index;
    }
    const php_poll_error error = php_poll_get_error(context->real);
    // Where NOSUPPORT would blame the file, the answer is PERMISSION.
    const bool is_filtered = fault.error == ENOSYS && strcmp(fault.struck, "epoll_ctl") == 0;
    model.was_refused =
        error == fault_errors[index].error || (is_filtered && error == PHP_POLL_ERR_PERMISSION);
    return model.was_refused;
}

bool creation_was_refused(const void *created) {
    if (created == NULL) {
        EXPECT(fault.struck != NULL && errno == reported_errno(), "not created: %s",
               strerror(errno));
        model.was_refused = true;
    }
    return created == NULL;
}

static void apply(Step step) {
    TRACE("%s %u %u %u %u\n", operation_of(step)->name, step.context, step.target, step.choice,
          step.amount);
    kernel.polls = 0;
    if (operation_of(step)->apply(step)) {
        ++progress->applied;
    }
}

void run_next_step(void) {
    if (model.next < model.end) {
        apply(*model.next++);
    }
}

/// The next step meets a fault.
static bool fail_next(Step step) {
    if (model.next == model.end || fault.error != 0) {
        return false;
    }
    const Step victim = *model.next++;
    fault = (Fault){step.target + 1u, fault_errors[step.choice % FAULT_ERRORS].code,
                    (step.amount & FAULT_LASTS) != 0, NULL};
    model.was_refused = false;
    apply(victim);
    if (fault.struck != NULL) {
        TRACE("  %s gave %s\n", fault.struck, strerror(fault.error));
        progress->struck = fault.struck;
    }
    fault = (Fault){0};
    if (model.was_refused && (step.amount & FAULT_IS_RETRIED) != 0) {
        apply(victim);
    }
    return true;
}

/// Runs the steps that are left, collects what is still due, and looks for leaks.
static void run_to_end(void) {
    while (model.next < model.end) {
        run_next_step();
    }
    for (int index = 0; index < CONTEXTS; ++index) {
        wait_at_once((Step){.context = index});
        destroy_context((Step){.context = index});
    }
    for (int index = 0; index < HANDLES; ++index) {
        release_handle((Step){.target = index});
    }
    close_all_files();
    expect_given_back();
    REQUIRE(model.cleanups_due == 0 && php_poll_reaped_count() == 0);
    EXPECT(heap.bytes == 0, "%zu bytes leaked", heap.bytes);
    EXPECT(count_descriptors() == model.descriptors, "descriptors leaked");
    sigset_t blocked;
    REQUIRE(sigprocmask(SIG_BLOCK, NULL, &blocked) == 0);
    EACH_HANDLE (handle) {
        REQUIRE(!sigismember(&blocked, signal_of(handle)));
    }
}

static void become_child(void) {
    EACH_HANDLE (handle) {
        handle->sent = handle->recorded = handle->taken = 0;
        handle->is_our_child = false;
    }
    EACH_CONTEXT (context) {
        context->exposed_fd = -1;
    }
    ++kernel.set_replacements;
    fault = (Fault){0};
    start_counting_given_back();
}

static bool is_in_callback(void) {
    EACH_CONTEXT (context) {
        if (context->waits_running != 0) {
            return true;
        }
    }
    return false;
}

/// A child runs the next few steps, and the parent goes on after them.
static bool fork_aside(Step step) {
    if (model.nesting > 1 || is_in_callback()) {
        return false;
    }
    const Step *const rejoin = model.next + least(step.amount % 64, model.end - model.next);
    const pid_t child = forked();
    if (child == 0) {
        ++model.nesting;
        model.end = rejoin;
        become_child();
        run_to_end();
        _exit(0);
    }
    EXPECT(status_of(child) == 0, "the child failed");
    TRACE("  back in the parent\n");
    model.next = rejoin;
    look_at_all_files();
    return true;
}

const Operation operations[] = {
    {"create_context", create_context, 30},
    {"destroy_context", destroy_context, 3},
    {"set_callbacks", set_callbacks, 20},
    {"expose_context", expose_context, 4},
    {"look_from_outside", look_from_outside, 100},
    {"open_file", open_file, 30},
    {"duplicate_file", duplicate_file, 40},
    {"close_file", close_file, 20},
    {"send_byte", send_byte, 100},
    {"drain_file", drain_file, 100},
    {"fill_file", fill_file, 8},
    {"hang_up", hang_up, 8},
    {"create_descriptor_handle", create_descriptor_handle, 100},
    {"create_notify_handle", create_notify_handle, 40},
    {"create_signal_handle", create_signal_handle, 8},
    {"create_process_handle", create_process_handle, 1},
    {"create_context_handle", create_context_handle, 8},
    {"release_handle", release_handle, 50},
    {"invalidate_handle", invalidate_handle, 20},
    {"raise_source", raise_source, 200},
    {"consume_source", consume_source, 200},
    {"add_number", add_number, 150},
    {"add_handle", add_handle, 300},
    {"modify_watcher", modify_watcher, 200},
    {"remove_watcher", remove_watcher, 150},
    {"await_again", await_again, 200},
    {"set_events", set_events, 100},
    {"miss_watcher", miss_watcher, 40},
    {"add_timer", add_timer, 200},
    {"modify_timer", modify_timer, 400},
    {"remove_timer", remove_timer, 250},
    {"stop_timer", stop_timer, 60},
    {"add_many_timers", add_many_timers, 1},
    {"remove_many_timers", remove_many_timers, 10},
    {"pass_time", pass_time, 100},
    {"wait_at_once", wait_at_once, 300},
    {"wait_with_timeout", wait_with_timeout, 200},
    {"wait_many_times", wait_many_times, 2},
    {"take_next_events", take_next_events, 60},
    {"fork", fork_aside, 1},
    {"fail", fail_next, 100},
    {"close_signal_handle", close_signal_handle, 10},
    {"fork_worker", fork_worker, 2},
};

const uint8_t operation_count = COUNT_OF(operations);

uint8_t operation_named(const char *name) {
    for (uint8_t index = 0; index < operation_count; ++index) {
        if (strcmp(operations[index].name, name) == 0) {
            return index;
        }
    }
    FAIL("no operation is called %s", name);
}

void model_set_up(void) {
    progress = shared_memory(sizeof *progress);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    kernel.sleep = sleep_in_wait;
    watch_heap();
}

void run_steps(php_poll_backend_type backend, const Step *steps, size_t count) {
    model = (Model){.backend = backend, .next = steps, .end = steps + count};
    model.has_sources = php_poll_backend_supports_signal_handles(backend) &&
                        php_poll_backend_supports_process_handles(backend);
    progress->struck = NULL;
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value = {.tv_sec = 10}}, NULL); // ends a hang
    model.descriptors = count_descriptors();
    clock_reset();
    start_files();
    run_to_end();
}
