// The reference model: what include/php_poll.h promises, in arrays and linear searches.
#pragma once

#include "../support/clock.h"
#include "../support/faults.h"
#include "../support/kernel.h"
#include "../support/require.h"
#include "program.h"

enum {
    CONTEXTS = 3,
    SLOTS = 8,
    HANDLES = 14, // more than the notify handles that a context asks directly
    WATCHERS = 40,
    TIMERS = 1200, // several slabs
    NUMBERS = 1024,
    UNASKED = PHP_POLL_ERROR | PHP_POLL_HUP,
};

#define TRACE(...) (tracing ? (void)fprintf(stderr, __VA_ARGS__) : (void)0)

typedef struct File {
    int numbers; // that it is open under
    int peer;    // the other end of a socket, or -1
    bool is_regular;
    uint32_t ready;
} File;

typedef enum Kind {
    DESCRIPTOR,
    CUSTOM_STABLE,
    CUSTOM_UNSTABLE,
    CUSTOM_EVENT,
    EXTERNAL_NOTIFY,
    NOTIFY, // from here on the descriptor is the library's
    SIGNAL,
    PROCESS,
    CONTEXT,
} Kind;

typedef struct Context Context;

typedef struct Handle {
    php_poll_handle *real; // NULL while the place is free
    Kind kind;
    uint32_t event;
    int fd;
    int references; // the test's, its watchers' and their notices'
    bool is_held;   // by the test
    bool is_invalid;
    bool is_closed; // a signal handle that has given its signal back
    bool is_buffered;
    bool is_raised; // notified, or exited

    unsigned sent, recorded, taken; // signals, which carry their own count

    pid_t pid;
    uint32_t flags;
    bool is_our_child;
    bool has_status;

    Context *inner;
} Handle;

typedef struct Watcher {
    Handle *handle; // NULL if it was added by number
    int fd;
    uint32_t events;
    void *data;
    bool is_stale; // its number was closed, so the library may report it or drop it
    bool is_spent;
    uint32_t edges_due;
    bool edge_is_possible;
    uint64_t set_replacements; // by its latest report: a new kernel set repeats edges
    unsigned passed_over;      // by waits in a row, while ready
    size_t rivals;             // the most watchers that its context has had meanwhile
    bool is_in_result;
} Watcher;

typedef struct Timer {
    php_poll_timer *real;
    uint64_t deadline;
    uint64_t period;
    uint64_t order; // 0 while disarmed
    void *data;
} Timer;

struct Context {
    php_poll_ctx *real;
    bool is_doomed; // destroyed by a callback of a wait that has yet to return
    unsigned waits_running;
    bool hears_removals;
    bool has_interrupt_check;
    bool timers_were_passed_over;
    int exposed_fd;
    size_t watcher_count, notice_count, timer_count;
    Watcher watchers[WATCHERS];
    Watcher notices[WATCHERS];
    Timer *timers;
};

typedef struct Model {
    php_poll_backend_type backend;
    bool has_sources;
    const Step *next, *end;
    unsigned nesting; // of callbacks and forks
    uint64_t serial;
    bool was_refused;
    Context contexts[CONTEXTS];
    Handle handles[HANDLES];
    long cleanups_due;
    int descriptors; // that were open at the start
} Model;

extern Model model;

// NOLINTNEXTLINE(bugprone-macro-parentheses): a declaration cannot have them.
#define EACH(type, item, array, count) for (type *item = (array); item < (array) + (count); ++item)
#define EACH_CONTEXT(context) EACH (Context, context, model.contexts, CONTEXTS)
#define EACH_HANDLE(handle) EACH (Handle, handle, model.handles, HANDLES)
#define EACH_WATCHER(watcher, context)                                                             \
    EACH (Watcher, watcher, (context)->watchers, (context)->watcher_count)

/// Never the same twice, so a result names the very call that registered it.
static inline void *new_data(void) {
    return (void *)(uintptr_t)++model.serial;
}

// interpreter.c
void run_next_step(void);

/// Whether a call failed for the fault that was planned, and with that fault's error.
bool context_was_refused(const Context *context, bool failed);
bool creation_was_refused(const void *created);

// files.c
int number_of(Step step);
const File *file_at(int fd);
bool may_be_someone_elses(int fd);
uint32_t readiness_of(int fd);
void look_at_all_files(void);
void start_files(void);
void close_all_files(void);
bool open_file(Step step), duplicate_file(Step step), close_file(Step step);
bool send_byte(Step step), drain_file(Step step), fill_file(Step step), hang_up(Step step);

// contexts.c
Context *context_of(Step step);
void finish_destruction(Context *context);
bool exposure_failed(const Context *context, bool failed);
bool create_context(Step step), destroy_context(Step step), set_callbacks(Step step);
bool expose_context(Step step), look_from_outside(Step step);

// handles.c
Handle *handle_of(Step step);
void unreference(Handle *handle);
void prepare_handles_for_close(int fd, bool by_release);
void note_context_end(const Context *inner);
bool create_descriptor_handle(Step step), create_notify_handle(Step step);
bool create_signal_handle(Step step), create_process_handle(Step step);
bool create_context_handle(Step step), release_handle(Step step), invalidate_handle(Step step);

// sources.c
int signal_of(const Handle *handle);
pid_t start_child(void);
void end_child(Handle *handle);
void note_report(Handle *handle);
bool raise_source(Step step), consume_source(Step step);

// signals.c
void send_signal(Handle *handle, bool is_spawning);
void start_counting_given_back(void);
void note_signal_given_back(Handle *handle);
void expect_given_back(void);
bool close_signal_handle(Step step), fork_worker(Step step);

// watchers.c
Watcher *watcher_with(Context *context, const void *data);
void drop_watcher(Context *context, Watcher *watcher);
bool add_number(Step step), add_handle(Step step), modify_watcher(Step step);
bool set_events(Step step), remove_watcher(Step step), await_again(Step step),
    miss_watcher(Step step);

// outlook.c

/// The events that a wait may report for a watcher, and whether it has to.
typedef struct ExpectedEvents {
    uint32_t events;
    bool is_due;
} ExpectedEvents;

ExpectedEvents outlook_of(const Watcher *watcher);
bool has_buffered_input(const Watcher *watcher);
bool has_due_watcher(const Context *context);
bool has_work(const Context *context);

// timers.c
uint64_t duration_of(Step step);
uint64_t next_deadline(const Context *context);
void expect_timer(Context *context, const php_poll_event *entry);
bool add_timer(Step step), modify_timer(Step step), remove_timer(Step step);
bool stop_timer(Step step), add_many_timers(Step step), remove_many_timers(Step step),
    pass_time(Step step);

// waits.c
bool sleep_in_wait(uint64_t timeout);
bool interrupt_is_pending(bool interrupted, void *arg);
void on_removed(php_poll_handle *handle, void *data, void *arg);
int checked_wait(Context *context, int max_events, uint64_t timeout, Step step);
bool wait_at_once(Step step), wait_with_timeout(Step step), wait_many_times(Step step);
bool take_next_events(Step step);
