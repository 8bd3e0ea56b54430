// Notify handles between threads and signal handlers, and contexts side by side. A lost wake-up
// shows as a waiter that sleeps for good.
//
// Usage: threads [PART OF A NAME [ROUNDS]]
#include "support/notify_waiter.h"

#include <inttypes.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>

enum { TIMEOUT_SECONDS = 60, NOTIFIERS = 2, LONGEST_BURST = 32 };

// The allocators of these sanitizers may be left locked in the child.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
enum { FORKS_AMONG_THREADS = 0 };
#else
enum { FORKS_AMONG_THREADS = 40 };
#endif

// Up to GCC 12 at least, ThreadSanitizer may leave a thread's signals blocked for good if a second
// comes while it is about to run the handler of the first.
#ifdef __SANITIZE_THREAD__
enum { NOTIFIERS_THAT_SIGNAL_THE_WAITER = 1 };
#else
enum { NOTIFIERS_THAT_SIGNAL_THE_WAITER = NOTIFIERS };
#endif

static uint64_t rounds = 1000000;
static php_poll_handle *notify_handle;

static pthread_t started(void *(*run)(void *), void *arg) {
    pthread_t thread;
    REQUIRE(pthread_create(&thread, NULL, run, arg) == 0);
    return thread;
}

static void await(sem_t *semaphore) {
    const struct timespec limit = {time(NULL) + TIMEOUT_SECONDS, 0};
    while (sem_timedwait(semaphore, &limit) != 0) {
        EXPECT(errno == EINTR, "a wake-up was lost");
    }
}

static uint32_t next_random(uint32_t *state) {
    *state = *state * 1664525 + 1013904223;
    return *state >> 16;
}

typedef struct WaiterThread {
    Waiter waiter;
    pthread_t thread;
} WaiterThread;

static void start_waiter(WaiterThread *thread, php_poll_backend_type backend, WaiterMode mode,
                         void *(*run)(void *)) {
    thread->waiter = create_waiter(backend, mode, notify_handle);
    thread->thread = started(run, &thread->waiter);
}

static void join_waiter(WaiterThread *thread) {
    pthread_join(thread->thread, NULL);
    php_poll_destroy(thread->waiter.context);
}

/// The counters are relaxed, so that only the handle orders them.
typedef struct Notifier {
    _Atomic uint64_t published;
    _Atomic uint64_t goal; // 0 once a waiter has seen it reached
    sem_t seen;
    uint64_t rounds;
    pthread_t waiter;
} Notifier;

static Notifier notifiers[NOTIFIERS];
static atomic_bool is_over;
static _Atomic uint64_t notifications, bursts, from_handlers;

static void publish(Notifier *notifier) {
    atomic_fetch_add_explicit(&notifier->published, 1, memory_order_relaxed);
    php_poll_notify(notify_handle);
}

/// Each notifier has a signal of its own, and at most one on its way.
static void publish_from_handler(int signo) {
    publish(&notifiers[signo == SIGUSR2]);
}

/// Publishes in bursts, and after each waits until a waiter has seen all of it.
static void *notify_in_bursts(void *arg) {
    Notifier *notifier = arg;
    uint32_t random = (uint32_t)(notifier - notifiers);
    const pthread_t target =
        notifier < notifiers + NOTIFIERS_THAT_SIGNAL_THE_WAITER ? notifier->waiter : pthread_self();
    for (uint64_t goal = 0; goal < notifier->rounds; ++bursts) {
        const uint32_t burst = 1 + next_random(&random) % LONGEST_BURST;
        const uint32_t by_signal = next_random(&random) % (2 * burst);
        atomic_store_explicit(&notifier->goal, goal += burst, memory_order_relaxed);
        for (uint32_t index = 0; index < burst; ++index) {
            if (index != by_signal) {
                publish(notifier);
            } else {
                ++from_handlers;
                pthread_kill(burst % 4 != 0 ? target : pthread_self(),
                             notifier == notifiers ? SIGUSR1 : SIGUSR2);
            }
        }
        await(&notifier->seen);
    }
    return NULL;
}

static void *clear_and_take_work(void *arg) {
    do {
        wait_for_notification(arg);
        php_poll_notify_clear(notify_handle);
        for (Notifier *notifier = notifiers; notifier < notifiers + NOTIFIERS; ++notifier) {
            uint64_t published = atomic_load_explicit(&notifier->published, memory_order_relaxed);
            if (published != 0 && atomic_compare_exchange_strong(&notifier->goal, &published, 0)) {
                sem_post(&notifier->seen);
            }
        }
        rearm_watcher(arg);
    } while (!is_over);
    php_poll_notify(notify_handle); // for the next waiter
    return NULL;
}

static void run_bursts(php_poll_backend_type backend, WaiterMode first, WaiterMode last,
                       uint64_t count) {
    WaiterThread waiters[MODE_COUNT];
    pthread_t threads[NOTIFIERS];
    is_over = false;
    for (size_t index = 0; index < NOTIFIERS; ++index) {
        notifiers[index] = (Notifier){.rounds = count / NOTIFIERS};
        sem_init(&notifiers[index].seen, 0, 0);
    }
    for (WaiterMode mode = first; mode <= last; ++mode) {
        start_waiter(&waiters[mode], backend, mode, clear_and_take_work);
    }
    for (size_t index = 0; index < NOTIFIERS; ++index) {
        notifiers[index].waiter = waiters[first].thread;
        threads[index] = started(notify_in_bursts, &notifiers[index]);
    }
    for (size_t index = 0; index < NOTIFIERS; ++index) {
        pthread_join(threads[index], NULL);
        notifications += notifiers[index].published;
    }
    is_over = true;
    php_poll_notify(notify_handle);
    for (WaiterMode mode = first; mode <= last; ++mode) {
        join_waiter(&waiters[mode]);
    }
}

/// Each mode alone, where no other waiter can make up for it, and then all together.
static void no_wake_up_is_lost(php_poll_backend_type backend) {
    const struct sigaction action = {.sa_handler = publish_from_handler};
    REQUIRE(sigaction(SIGUSR1, &action, NULL) == 0 && sigaction(SIGUSR2, &action, NULL) == 0);
    notify_handle = php_poll_notify_handle_create();
    for (WaiterMode mode = PLAIN; mode < MODE_COUNT; ++mode) {
        run_bursts(backend, mode, mode, rounds / (MODE_COUNT + 1));
    }
    run_bursts(backend, PLAIN, MODE_COUNT - 1, rounds / (MODE_COUNT + 1));
    printf("%" PRIu64 " notifications in %" PRIu64 " bursts, %" PRIu64 " from handlers\n",
           notifications, bursts, from_handlers);
    php_poll_handle_release(notify_handle);
}

static sem_t woken;
static pthread_barrier_t cleared;
static uint64_t message; // plain, so that ThreadSanitizer checks what the handle promises

static uint64_t broadcasts(void) {
    return rounds / 1000 + 1;
}

static void *hear_broadcasts(void *arg) {
    for (uint64_t round = 1; round <= broadcasts(); ++round) {
        wait_for_notification(arg);
        REQUIRE(message == round);
        sem_post(&woken);
        pthread_barrier_wait(&cleared);
        rearm_watcher(arg);
    }
    return NULL;
}

static void one_notification_wakes_every_context(php_poll_backend_type backend) {
    WaiterThread waiters[MODE_COUNT];
    notify_handle = php_poll_notify_handle_create();
    sem_init(&woken, 0, 0);
    pthread_barrier_init(&cleared, NULL, MODE_COUNT + 1);
    for (WaiterMode mode = PLAIN; mode < MODE_COUNT; ++mode) {
        start_waiter(&waiters[mode], backend, mode, hear_broadcasts);
    }
    while (message < broadcasts()) {
        ++message;
        php_poll_notify(notify_handle);
        for (WaiterMode mode = PLAIN; mode < MODE_COUNT; ++mode) {
            await(&woken);
        }
        php_poll_notify_clear(notify_handle);
        pthread_barrier_wait(&cleared);
    }
    for (WaiterMode mode = PLAIN; mode < MODE_COUNT; ++mode) {
        join_waiter(&waiters[mode]);
    }
    php_poll_handle_release(notify_handle);
}

static void *write_and_notify(void *is_done) {
    message = 1;
    php_poll_notify(notify_handle);
    php_poll_handle_release(notify_handle);
    atomic_store_explicit((atomic_bool *)is_done, true, memory_order_relaxed);
    return NULL;
}

static void a_raised_handle_still_passes_writes_on(php_poll_backend_type backend) {
    (void)backend;
    atomic_bool is_done = false;
    notify_handle = php_poll_notify_handle_create();
    php_poll_notify(notify_handle);
    php_poll_handle_retain(notify_handle);
    const pthread_t thread = started(write_and_notify, &is_done);
    while (!atomic_load_explicit(&is_done, memory_order_relaxed)) {
        sched_yield();
    }
    php_poll_notify_clear(notify_handle);
    REQUIRE(message == 1);
    php_poll_handle_release(notify_handle);
    pthread_join(thread, NULL);
}

typedef struct Neighbour {
    php_poll_backend_type backend;
    int signo;
} Neighbour;

/// One source of each kind, all with this thread's own `data`.
static void use_a_context(const Neighbour *self) {
    php_poll_ctx *context = new_context(self->backend);
    int ends[2];
    REQUIRE(pipe(ends) == 0 && php_poll_add(context, ends[1], PHP_POLL_WRITE, ends) == 0);
    REQUIRE(php_poll_timer_add(context, 0, 0, ends) != NULL);
    php_poll_notify(watched(context, php_poll_notify_handle_create(), PHP_POLL_NOTIFY));
    if (php_poll_backend_supports_signal_handles(self->backend)) {
        php_poll_handle *signals =
            watched(context, php_poll_signal_handle_create(&self->signo, 1), PHP_POLL_SIGNAL);
        REQUIRE(raise(self->signo) == 0 && count_ready(context) == 4);
        REQUIRE(php_poll_signal_handle_take(signals, NULL) == self->signo);
    } else {
        REQUIRE(count_ready(context) == 3);
    }
    REQUIRE(count_ready(context) == 2);
    php_poll_destroy(context);
    close(ends[0]);
    close(ends[1]);
}

static void *use_many_contexts(void *self) {
    for (uint64_t left = rounds / 5000 + 1; left != 0; --left) {
        use_a_context(self);
    }
    return NULL;
}

/// Meanwhile this thread forks, and each child must find the library's locks free.
static void contexts_on_separate_threads_are_independent(php_poll_backend_type backend) {
    Neighbour neighbours[] = {{backend, SIGUSR1}, {backend, SIGUSR2}, {backend, SIGHUP}};
    pthread_t threads[COUNT_OF(neighbours)];
    for (size_t index = 0; index < COUNT_OF(neighbours); ++index) {
        threads[index] = started(use_many_contexts, &neighbours[index]);
    }
    for (int forks = 0; forks < FORKS_AMONG_THREADS; ++forks) {
        const pid_t child = forked();
        if (child == 0) {
            alarm(TIMEOUT_SECONDS);
            use_a_context(&(Neighbour){backend, SIGTERM});
            _exit(0);
        }
        REQUIRE(status_of(child) == 0);
    }
    for (size_t index = 0; index < COUNT_OF(neighbours); ++index) {
        pthread_join(threads[index], NULL);
    }
}

static void *raise_and_release(void *unused) {
    for (uint64_t left = rounds / 500 + 1; left != 0; --left) {
        php_poll_handle *signals = php_poll_signal_handle_create(&(int){SIGUSR1}, 1);
        REQUIRE(signals != NULL && raise(SIGUSR1) == 0);
        php_poll_handle_release(signals);
    }
    return unused;
}

/// Whichever handle is the last to go, no thread is left to take the default action.
static void a_signal_never_outlives_its_handles(php_poll_backend_type backend) {
    (void)backend;
    pthread_t threads[4];
    for (size_t index = 0; index < COUNT_OF(threads); ++index) {
        threads[index] = started(raise_and_release, NULL);
    }
    for (size_t index = 0; index < COUNT_OF(threads); ++index) {
        pthread_join(threads[index], NULL);
    }
}

int main(int argc, char **argv) {
    static const Test tests[] = {
        TEST(no_wake_up_is_lost),
        TEST(one_notification_wakes_every_context),
        TEST(a_raised_handle_still_passes_writes_on),
        TEST(a_signal_never_outlives_its_handles),
        TEST(contexts_on_separate_threads_are_independent),
    };
    rounds = argc > 2 ? strtoull(argv[2], NULL, 0) : rounds;
    return run_tests(tests, COUNT_OF(tests), argv[1]);
}
