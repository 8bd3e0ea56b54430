/* What the RFC and this library add. */
#include "pins.h"

TEST(events_and_flags) {
    pin(PHP_POLL_PRI, 0x80);
    pin(PHP_POLL_TIMER, 0x100);
    pin(PHP_POLL_NOTIFY, 0x200);
    pin(PHP_POLL_SIGNAL, 0x400);
    pin(PHP_POLL_PROCESS, 0x800);
    pin(PHP_POLL_CUSTOM_STABLE_FD, 0x01);
    pin(PHP_POLL_PROCESS_RECORD, 0x01);
    pin(PHP_POLL_PROCESS_PEEK, 0x02);
}

TEST(types) {
    pin_type(php_poll_result, int);
    pin_type(php_poll_timer *, struct php_poll_timer *);
    pin_type(php_poll_handle *, struct php_poll_handle *);
    pin_type(php_poll_watcher_callback, void (*)(php_poll_handle *, void *, void *));
}

TEST(layouts) {
    pin_size(php_poll_allocator, 8, 16);
    pin_member(php_poll_allocator, allocate, 0, 0, void *(*)(size_t));
    pin_member(php_poll_allocator, release, 4, 8, void (*)(void *));

    pin_size(php_poll_custom_ops, 24, 40);
    pin_member(php_poll_custom_ops, event, 0, 0, uint32_t);
    pin_member(php_poll_custom_ops, flags, 4, 4, uint32_t);
    pin_member(php_poll_custom_ops, get_fd, 8, 8, int (*)(void *));
    pin_member(php_poll_custom_ops, is_valid, 12, 16, bool (*)(void *));
    pin_member(php_poll_custom_ops, fired, 16, 24, bool (*)(void *));
    pin_member(php_poll_custom_ops, cleanup, 20, 32, void (*)(void *));

    pin_size(php_poll_signal_info, 24, 32);
    pin_member(php_poll_signal_info, signo, 0, 0, int);
    pin_member(php_poll_signal_info, code, 4, 4, int);
    pin_member(php_poll_signal_info, pid, 8, 8, int);
    pin_member(php_poll_signal_info, uid, 12, 12, uint32_t);
    pin_member(php_poll_signal_info, status, 16, 16, int);
    pin_member(php_poll_signal_info, value, 20, 24, intptr_t);

    pin_member(php_poll_watcher_info, fd, 0, 0, int);
    pin_member(php_poll_watcher_info, events, 4, 4, uint32_t);
    pin_member(php_poll_watcher_info, data, 8, 8, void *);
    pin_member(php_poll_watcher_info, handle, 12, 16, php_poll_handle *);
    pin_member(php_poll_watcher_info, timer, 16, 24, php_poll_timer *);
}

TEST(signatures) {
    pin_function(php_poll_version, const char *, (void));
    pin_function(php_poll_set_allocator, int, (const php_poll_allocator *));
    pin_function(php_poll_backend_supports_priority, bool, (php_poll_backend_type));
    pin_function(php_poll_backend_supports_process_handles, bool, (php_poll_backend_type));
    pin_function(php_poll_backend_supports_signal_handles, bool, (php_poll_backend_type));
    pin_function(php_poll_ctx_create, php_poll_ctx *, (php_poll_backend_type, uint32_t));
    pin_function(php_poll_supports_priority, bool, (php_poll_ctx *));
    pin_function(php_poll_set_interrupt_check, void,
                 (php_poll_ctx *, bool (*)(bool, void *), void *));
    pin_function(php_poll_now, uint64_t, (void));
    pin_function(php_poll_timer_add, php_poll_timer *,
                 (php_poll_ctx *, uint64_t, uint64_t, void *));
    pin_function(php_poll_timer_modify, int,
                 (php_poll_ctx *, php_poll_timer *, uint64_t, uint64_t, void *));
    pin_function(php_poll_timer_remove, void, (php_poll_ctx *, php_poll_timer *));
    pin_function(php_poll_timer_count, uint32_t, (php_poll_ctx *));
    pin_function(php_poll_fd_handle_create, php_poll_handle *, (int));
    pin_function(php_poll_handle_retain, void, (php_poll_handle *));
    pin_function(php_poll_handle_release, void, (php_poll_handle *));
    pin_function(php_poll_handle_add, int, (php_poll_ctx *, php_poll_handle *, uint32_t, void *));
    pin_function(php_poll_handle_modify, int,
                 (php_poll_ctx *, php_poll_handle *, uint32_t, void *));
    pin_function(php_poll_handle_remove, int, (php_poll_ctx *, php_poll_handle *));
    pin_function(php_poll_handle_retire, void, (php_poll_handle *));
    pin_function(php_poll_handle_is_valid, bool, (php_poll_handle *));
    pin_function(php_poll_handle_set_buffered, void, (php_poll_handle *, bool));
    pin_function(php_poll_on_watcher_removed, void,
                 (php_poll_ctx *, php_poll_watcher_callback, void *));
    pin_function(php_poll_abort_wait, void, (php_poll_ctx *));
    pin_function(php_poll_on_watcher_retired, void,
                 (php_poll_ctx *, php_poll_watcher_callback, void *));
    pin_function(php_poll_custom_handle_create, php_poll_handle *,
                 (const php_poll_custom_ops *, void *));
    pin_function(php_poll_notify_handle_create, php_poll_handle *, (void));
    pin_function(php_poll_notify_handle_create_external, php_poll_handle *,
                 (int, void (*)(void *), void *));
    pin_function(php_poll_notify_raise, void, (php_poll_handle *));
    pin_function(php_poll_notify_clear, void, (php_poll_handle *));
    pin_function(php_poll_notify, void, (php_poll_handle *));
    pin_function(php_poll_handle_invalidate, void, (php_poll_handle *));
    pin_function(php_poll_signal_handle_create, php_poll_handle *, (const int *, size_t));
    pin_function(php_poll_signal_handle_take, int, (php_poll_handle *, php_poll_signal_info *));
    pin_function(php_poll_signal_handle_close, void, (php_poll_handle *));
    pin_function(php_poll_process_handle_create, php_poll_handle *, (int, uint32_t));
    pin_function(php_poll_process_handle_status, bool, (php_poll_handle *, int *));
    pin_function(php_poll_process_handle_kill, php_poll_result, (php_poll_handle *, int));
    pin_function(php_poll_get_fd, int, (php_poll_ctx *));
    pin_function(php_poll_get_timeout, int64_t, (php_poll_ctx *));
    pin_function(php_poll_ctx_handle, php_poll_handle *, (php_poll_ctx *));
    pin_function(php_poll_get_errno, int, (php_poll_ctx *));
    pin_function(php_poll_set_events, int, (php_poll_ctx *, int, uint32_t, void *));
    pin_function(php_poll_next_event, int,
                 (php_poll_ctx *, php_poll_event *, const struct timespec *));
    pin_function(php_poll_timer_stop, int, (php_poll_ctx *, php_poll_timer *));
    pin_function(php_poll_visit, int, (php_poll_ctx *, php_poll_visit_callback, void *));
    pin_function(php_poll_queue_removed_watchers, void, (php_poll_ctx *, bool));
    pin_function(php_poll_take_removed_watcher, bool, (php_poll_ctx *, void **));
    pin_function(php_poll_handle_set_buffer_check, void,
                 (php_poll_handle *, bool (*)(void *), void *));
#ifndef _WIN32
    pin_function(php_poll_signal_prepare_exec, void, (void));
    pin_function(php_poll_signal_launch_begin, void, (void));
    pin_function(php_poll_signal_launch_end, void, (void));
    pin_function(php_poll_signal_reclaim, void, (void));
    pin_function(php_poll_signal_keep_blocked, void, (int, bool));
    pin_function(php_poll_sigaction, int, (int, const struct sigaction *, struct sigaction *));
    pin_function(php_poll_signal_is_watched, bool, (int));
    pin_function(php_poll_signal_child_mask, void, (sigset_t *));
    pin_function(php_poll_signal_release_inherited, void, (int));
    pin_function(php_poll_signal_on_release, void, (bool (*)(int)));
    pin_function(php_poll_waitpid, pid_t, (pid_t, int *, int));
    pin_function(php_poll_reaped_take, pid_t, (pid_t, int *, struct rusage *));
    pin_function(php_poll_reaped_peek, pid_t, (pid_t, int *, struct rusage *));
    pin_function(php_poll_reaped_forget, void, (pid_t));
    pin_function(php_poll_reaped_count, size_t, (void));
    pin_function(php_poll_has_process_source, bool, (void));
    pin_function(php_poll_has_signal_source, bool, (void));
    pin_function(php_poll_process_source_open, int, (pid_t));
    pin_function(php_poll_process_exit_probe, pid_t, (pid_t, int, int *));
    pin_function(php_poll_signal_source_open, int, (const sigset_t *));
    pin_function(php_poll_signal_source_take, int, (int, const sigset_t *, siginfo_t *));
    pin_function(php_poll_signal_take_pending, int, (const sigset_t *, siginfo_t *));
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_and_flags),
        cmocka_unit_test(types),
        cmocka_unit_test(layouts),
        cmocka_unit_test(signatures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
