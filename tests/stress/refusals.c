// Faults in the calls that the model does not make, or that a process makes only once.
#include "support/faults.h"
#include "support/kernel.h"
#include "support/tests.h"

static void plan(unsigned nth, int error) {
    fault = (Fault){.countdown = nth, .error = error};
}

static php_poll_handle *new_signal_handle(void) {
    return php_poll_signal_handle_create(&(int){SIGUSR1}, 1);
}

/// Fails the Nth call of a new process. True if there was one, and all was well afterwards.
static bool recovers_from_first_call(php_poll_handle *(*create)(void), unsigned nth) {
    enum { NOT_REACHED = 77 };
    const pid_t child = forked();
    if (child != 0) {
        const int status = status_of(child);
        REQUIRE(status == 0 || (WIFEXITED(status) && WEXITSTATUS(status) == NOT_REACHED));
        return status == 0;
    }
    const int descriptors = count_descriptors();
    plan(nth, ENOMEM);
    php_poll_handle *handle = create();
    if (fault.struck == NULL) {
        _exit(NOT_REACHED);
    }
    REQUIRE(handle != NULL || (errno == ENOMEM && heap.bytes == 0 && create() != NULL));
    if (forked() == 0) {
        _exit(count_descriptors() != descriptors); // which shows that forks are noticed
    }
    int status = 0;
    _exit(wait(&status) < 0 || status != 0);
}

static void a_first_handle_can_be_tried_again(php_poll_backend_type backend) {
    (void)backend;
    php_poll_handle *(*const constructors[])(void) = {php_poll_notify_handle_create,
                                                      new_signal_handle};
    for (size_t index = 0; index < COUNT_OF(constructors); ++index) {
        unsigned nth = 1;
        while (recovers_from_first_call(constructors[index], nth)) {
            ++nth;
        }
        REQUIRE(nth > 3); // memory, a descriptor and the fork handlers
    }
}

static void a_context_by_name_can_be_tried_again(php_poll_backend_type backend) {
    php_poll_ctx *context = php_poll_create(backend, 0);
    const char *name = php_poll_backend_name(context);
    php_poll_destroy(context);
    for (unsigned nth = 1; plan(nth, ENOMEM), (context = php_poll_create_by_name(name, 0)) == NULL;
         ++nth) {
        REQUIRE(fault.struck != NULL && errno == ENOMEM && heap.bytes == 0);
    }
    REQUIRE(fault.struck == NULL && php_poll_get_backend_type(context) == backend);
}

static int open_process_source(void) {
    return php_poll_process_source_open(getpid());
}

static int open_signal_source(void) {
    sigset_t set;
    sigemptyset(&set);
    return php_poll_signal_source_open(&set);
}

/// A shortage does not make a source absent, and a filter does.
static void sources_name_the_cause(php_poll_backend_type backend) {
    static const int errors[] = {ENOMEM, EMFILE, EPERM, ENOSYS};
    static const struct {
        int (*open)(void);
        bool (*is_present)(void);
        bool (*is_supported)(php_poll_backend_type);
    } sources[] = {
        {open_process_source, php_poll_has_process_source,
         php_poll_backend_supports_process_handles},
        {open_signal_source, php_poll_has_signal_source, php_poll_backend_supports_signal_handles},
    };
    const int descriptors = count_descriptors();
    for (size_t index = 0; index < COUNT_OF(errors) * COUNT_OF(sources); ++index) {
        const int error = errors[index / COUNT_OF(sources)];
        const size_t source = index % COUNT_OF(sources);
        const bool is_absent = error == EPERM || error == ENOSYS;
        fault = (Fault){.countdown = 1, .error = error, .lasts = true};
        REQUIRE(sources[source].open() == -1 && errno == (is_absent ? ENOSYS : error));
        REQUIRE(sources[source].is_present() == !is_absent);
        REQUIRE(sources[source].is_supported(backend) == !is_absent);
        plan(0, 0);
        REQUIRE(sources[source].is_present() && close(sources[source].open()) == 0);
    }
    REQUIRE(count_descriptors() == descriptors);
}

/// Linux 5.3 cannot wait through a pidfd, and a filter may refuse waitid() altogether.
static void a_refused_waitid_loses_no_status(php_poll_backend_type backend) {
    static const int errors[] = {EINVAL, EPERM, ENOSYS};
    for (size_t index = 0; index < COUNT_OF(errors); ++index) {
        php_poll_ctx *context = new_context(backend);
        const pid_t child = exited_child(7);
        php_poll_handle *handle =
            watched(context, php_poll_process_handle_create(child, 0), PHP_POLL_PROCESS);
        kernel.waitid_refusal = errors[index];
        REQUIRE(count_ready(context) == 1);
        int status = 0;
        REQUIRE(php_poll_process_handle_status(handle, &status) == (errors[index] == EINVAL));
        REQUIRE(WEXITSTATUS(errors[index] == EINVAL ? status : status_of(child)) == 7);
        php_poll_destroy(context);
    }
}

static const int filter_errors[] = {EPERM, ENOSYS};

/// True if the planned fault struck. Ends it either way.
static bool struck(void) {
    const bool did = fault.struck != NULL;
    plan(0, 0);
    return did;
}

static void a_refused_signal_handle_leaves_the_signal_alone(php_poll_backend_type backend) {
    (void)backend;
    for (size_t index = 0; index < COUNT_OF(filter_errors); ++index) {
        unsigned nth = 1;
        php_poll_handle *handle = NULL;
        for (; plan(nth, filter_errors[index]), (handle = new_signal_handle()) == NULL; ++nth) {
            struct sigaction action;
            sigset_t mask;
            REQUIRE((errno == EPERM || errno == ENOSYS) && struck() && heap.bytes == 0);
            REQUIRE(sigaction(SIGUSR1, NULL, &action) == 0 && action.sa_handler == SIG_DFL);
            REQUIRE(sigprocmask(SIG_BLOCK, NULL, &mask) == 0 && !sigismember(&mask, SIGUSR1));
        }
        REQUIRE(!struck() && nth > 4); // two calls for its fds, and two for the fallback handler
        php_poll_handle_release(handle);
    }
}

/// A child registers its inherited numbers anew, and must not take a refusal for a closed file.
static void a_refusal_after_a_fork_loses_no_watcher(php_poll_backend_type backend) {
    php_poll_ctx *context = new_context(backend);
    watched(context, php_poll_notify_handle_create(), PHP_POLL_NOTIFY);
    int ends[2];
    REQUIRE(pipe(ends) == 0 && php_poll_add(context, ends[1], PHP_POLL_WRITE, NULL) == 0);
    for (size_t index = 0; index < 4 * COUNT_OF(filter_errors); ++index) {
        const pid_t child = forked();
        if (child == 0) {
            plan(1 + index / COUNT_OF(filter_errors),
                 filter_errors[index % COUNT_OF(filter_errors)]);
            REQUIRE(count_ready(context) == -1 && struck());
            _exit(count_ready(context) != 1);
        }
        REQUIRE(status_of(child) == 0);
    }
}

/// Arming a timer cannot fail, so an alarm that cannot be set must be refused beforehand.
static void embedding_needs_its_alarm(php_poll_backend_type backend) {
    php_poll_ctx *context = new_context(backend);
    bool alarm_was_refused = false;
    for (unsigned nth = 1; plan(nth, EPERM), php_poll_get_fd(context) < 0 && fault.struck; ++nth) {
        alarm_was_refused = alarm_was_refused || strcmp(fault.struck, "timerfd_settime") == 0;
        REQUIRE(php_poll_get_error(context) == PHP_POLL_ERR_PERMISSION);
    }
    REQUIRE(!struck() && alarm_was_refused == (backend == PHP_POLL_BACKEND_EPOLL));
}

static void an_interrupted_read_or_write_loses_nothing(php_poll_backend_type backend) {
    php_poll_ctx *context = new_context(backend);
    php_poll_handle *notify = NULL;
    for (int count = 0; count < 20; ++count) { // the last is heard through its descriptor alone
        notify = watched(context, php_poll_notify_handle_create(), PHP_POLL_NOTIFY);
    }
    plan(1, EINTR);
    php_poll_notify(notify);
    REQUIRE(struck() && count_ready(context) == 1);
    plan(1, EINTR);
    php_poll_notify_clear(notify);
    REQUIRE(struck() && count_ready(context) == 0);

    php_poll_handle *signals = watched(context, new_signal_handle(), PHP_POLL_SIGNAL);
    for (unsigned nth = 1; nth <= 2; ++nth) { // the wait, and then the read
        REQUIRE(raise(SIGUSR1) == 0);
        plan(nth, EINTR);
        const int found = count_ready(context);
        REQUIRE(struck() && (found == 1 || count_ready(context) == 1));
        REQUIRE(php_poll_signal_handle_take(signals, NULL) == SIGUSR1);
    }
}

int main(int argc, char **argv) {
    static const Test tests[] = {
        TEST(a_first_handle_can_be_tried_again),
        TEST(a_context_by_name_can_be_tried_again),
        TEST(sources_name_the_cause),
        TEST(a_refused_waitid_loses_no_status),
        TEST(a_refused_signal_handle_leaves_the_signal_alone),
        TEST(a_refusal_after_a_fork_loses_no_watcher),
        TEST(embedding_needs_its_alarm),
        TEST(an_interrupted_read_or_write_loses_nothing),
    };
    watch_heap();
    kernel.fails_everyday_calls = true;
    return run_tests(tests, COUNT_OF(tests), argc > 1 ? argv[1] : NULL);
}
