/* The clocks, files and signals of POSIX. */
#include "posix.h"
#include "internal.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <termios.h>

/* Whatever started us, tests find no signal blocked or ignored, and room for their descriptors. */
void start_system(void) {
    sigset_t none;
    sigemptyset(&none);
    pthread_sigmask(SIG_SETMASK, &none, NULL);
    for (int signo = 1; signo < NSIG; ++signo) {
        if (handler_of(signo) == SIG_IGN) {
            signal(signo, SIG_DFL);
        }
    }
    struct rlimit limit;
    expect_ok(getrlimit(RLIMIT_NOFILE, &limit));
    limit.rlim_cur = limit.rlim_max < 10240 ? limit.rlim_max : 10240;
    expect_ok(setrlimit(RLIMIT_NOFILE, &limit));
    expect_ok(setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}));
}

static uint64_t read_clock(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (uint64_t)time.tv_sec * SECOND + (uint64_t)time.tv_nsec;
}

uint64_t clock_now(void) {
#ifdef __APPLE__
    return read_clock(CLOCK_UPTIME_RAW);
#else
    return read_clock(CLOCK_MONOTONIC);
#endif
}

uint64_t thread_cpu_time(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

void pause_for(uint64_t nanoseconds) {
    struct timespec left = to_timespec(nanoseconds);
    while (nanosleep(&left, &left) != 0) {
    }
}

int open_descriptor_count(void) {
    int count = 0;
    for (int fd = 0; fd < LOW_NUMBERS; ++fd) {
        count += is_open(fd);
    }
    return count;
}

int open_file(const char *path) {
    return own_fd(open(path, O_RDONLY | O_NONBLOCK));
}

int make_regular_file(void) {
    char path[] = "/tmp/php-poll-XXXXXX";
    const int fd = own_fd(mkstemp(path));
    expect_ok(unlink(path));
    assert_int_equal(pwrite(fd, "text", 4, 0), 4);
    return fd;
}

Pair make_pipe(void) {
    int ends[2];
    expect_ok(pipe(ends));
    return (Pair){own_fd(ends[0]), own_fd(ends[1])};
}

Pair make_fifo(void) {
    char directory[] = "/tmp/php-poll-XXXXXX";
    assert_non_null(mkdtemp(directory));
    char path[sizeof directory + sizeof "/fifo"];
    snprintf(path, sizeof path, "%s/fifo", directory);
    expect_ok(mkfifo(path, 0600));
    const int reader = open_file(path);
    const int writer = own_fd(open(path, O_WRONLY | O_NONBLOCK));
    expect_ok(unlink(path));
    expect_ok(rmdir(directory));
    return (Pair){reader, writer};
}

int duplicate(int fd) {
    return own_fd(dup(fd));
}

int duplicate_to(int fd, int closed) {
    assert_false(is_open(closed));
    return own_fd(dup2(fd, closed));
}

Pair make_pair_at(int closed) {
    const int placeholder = duplicate_to(STDERR_FILENO, closed);
    const Pair pair = make_pair();
    close_fd(placeholder);
    duplicate_to(pair.watched, closed);
    close_fd(pair.watched);
    return (Pair){closed, pair.peer};
}

Pair make_terminal(void) {
    const int master = posix_openpt(O_RDWR | O_NOCTTY);
    require(master >= 0, "pseudo-terminals");
    expect_ok(grantpt(own_fd(master)));
    expect_ok(unlockpt(master));
    const int slave = own_fd(open(ptsname(master), O_RDWR | O_NOCTTY));
    /* Unread echo would block the slave's close() on OpenBSD. */
    struct termios settings;
    expect_ok(tcgetattr(slave, &settings));
    settings.c_lflag &= ~(tcflag_t)ECHO;
    expect_ok(tcsetattr(slave, TCSANOW, &settings));
    return (Pair){slave, master};
}

int highest_number(void) {
    return (int)sysconf(_SC_OPEN_MAX) - 1;
}

static void restore_limit(void *limit) {
    setrlimit(RLIMIT_NOFILE, limit);
}

void *limit_descriptors(int spare) {
    /* The limit is on numbers, so the gaps below it are filled first. */
    int top = LOW_NUMBERS;
    while (!is_open(top - 1)) {
        --top;
    }
    for (int fd = 0; fd < top; ++fd) {
        if (!is_open(fd)) {
            duplicate_to(STDERR_FILENO, fd);
        }
    }
    struct rlimit *before = allocate_test_memory(sizeof *before);
    expect_ok(getrlimit(RLIMIT_NOFILE, before));
    expect_ok(setrlimit(RLIMIT_NOFILE, &(struct rlimit){(rlim_t)top + spare, before->rlim_max}));
    return own(before, restore_limit);
}

#if defined(__APPLE__) || defined(__OpenBSD__)
bool signals_have_details = false;
#else
bool signals_have_details = true;
#endif

atomic_int signals_counted;

void count_signal(int signo) {
    (void)signo;
    ++signals_counted;
}

typedef struct Disposition {
    int signo;
    struct sigaction action;
} Disposition;

static void restore_disposition(void *saved) {
    const Disposition *disposition = saved;
    sigaction(disposition->signo, &disposition->action, NULL);
}

void install_handler(int signo, void (*handler)(int signo)) {
    struct sigaction action = {.sa_flags = SA_RESTART};
    action.sa_handler = handler;
    expect_ok(sigaction(signo, &action, NULL));
}

void set_handler(int signo, void (*handler)(int signo)) {
    Disposition *before = allocate_test_memory(sizeof *before);
    before->signo = signo;
    expect_ok(sigaction(signo, NULL, &before->action));
    own(before, restore_disposition);
    install_handler(signo, handler);
    signals_counted = 0;
}

void (*handler_of(int signo))(int signo) {
    struct sigaction action;
    return sigaction(signo, NULL, &action) == 0 ? action.sa_handler : SIG_ERR;
}

void send_to_process(int signo) {
    expect_ok(kill(getpid(), signo));
}

sigset_t set_of(int signo) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, signo);
    return set;
}

void unblock_signal(int signo) {
    const sigset_t set = set_of(signo);
    pthread_sigmask(SIG_UNBLOCK, &set, NULL);
}

static void discard_and_unblock(void *number) {
    const int signo = (int)(intptr_t)number;
    const sigset_t set = set_of(signo);
    for (int taken; is_pending(signo);) {
        sigwait(&set, &taken);
    }
    unblock_signal(signo);
}

void block_signal(int signo) {
    const sigset_t set = set_of(signo);
    expect_ok(pthread_sigmask(SIG_BLOCK, &set, NULL));
    own((void *)(intptr_t)signo, discard_and_unblock);
}

bool is_blocked(int signo) {
    sigset_t mask;
    pthread_sigmask(SIG_BLOCK, NULL, &mask);
    return sigismember(&mask, signo) == 1;
}

bool is_pending(int signo) {
    sigset_t pending;
    sigpending(&pending);
    return sigismember(&pending, signo) == 1;
}

uint64_t signal_state(void) {
    uint64_t digest = 0;
    for (int signo = 1; signo < NSIG; ++signo) {
        digest = digest * 31 + (uintptr_t)handler_of(signo) * 2 + is_blocked(signo);
    }
    return digest;
}

typedef struct Pest {
    pthread_t victim;
    int signo;
    atomic_bool stopped;
    void *thread;
} Pest;

static void keep_signalling(void *self) {
    for (Pest *pest = self; !pest->stopped; pause_for(MILLISECOND)) {
        pthread_kill(pest->victim, pest->signo);
    }
}

static void stop_pest(void *self) {
    Pest *pest = self;
    pest->stopped = true;
    dispose(pest->thread);
}

void *send_signal_repeatedly(int signo) {
    Pest *pest = allocate_test_memory(sizeof *pest);
    pest->victim = pthread_self();
    pest->signo = signo;
    pest->thread = start_thread(keep_signalling, pest);
    return own(pest, stop_pest);
}

void require_real_kernel(void) {
#ifdef __linux__
    require(php_poll_is_backend_available(PHP_POLL_BACKEND_EPOLL), "a real kernel");
#endif
}
