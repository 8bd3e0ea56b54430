/* Puts a forked child where a container would: behind a filter or in a pid namespace; or
 * under a tracer. */
#include "internal.h"
#include "posix.h"

#if defined(__linux__) && __has_include(<linux/seccomp.h>)

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>

static const uint32_t numbers[] = {
    [CALL_EPOLL_CTL] = SYS_epoll_ctl,   [CALL_EPOLL_PWAIT2] = SYS_epoll_pwait2,
    [CALL_FCNTL] = SYS_fcntl,           [CALL_GETPID] = SYS_getpid,
    [CALL_PIDFD_OPEN] = SYS_pidfd_open, [CALL_SIGNALFD] = SYS_signalfd4,
};

static void filter(uint32_t number, uint32_t verdict) {
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, number, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, verdict),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    const struct sock_fprog program = {COUNT(steps), steps};
    assert_true(forks_deep != 0);
    require(backend_under_test() <= PHP_POLL_BACKEND_EPOLL, "a backend that calls Linux itself");
    require(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
                prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0,
            "seccomp filters");
}

void refuse_system_call(SystemCall call, int error) {
    filter(numbers[call], SECCOMP_RET_ERRNO | (uint32_t)error);
#ifdef SYS_signalfd
    if (call == CALL_SIGNALFD) {
        filter(SYS_signalfd, SECCOMP_RET_ERRNO | (uint32_t)error); /* musl falls back on it */
    }
#endif
}

void forbid_system_call(SystemCall call) {
    filter(numbers[call], SECCOMP_RET_KILL_PROCESS);
}

static bool in_own_namespace;

void enter_pid_namespace(void) {
    assert_true(forks_deep != 0);
    require(unshare(CLONE_NEWUSER | CLONE_NEWPID) == 0, "pid namespaces");
    in_own_namespace = true;
    /* The first process of a namespace is deaf to abort(), so we go on as the second. */
    for (int generation = 0; generation < 2; ++generation) {
        if (!enter_child()) {
            leave_child();
        }
    }
}

/* The setting belongs to the writer's namespace. */
void choose_next_pid(pid_t pid) {
    assert_true(in_own_namespace);
    FILE *last = fopen("/proc/sys/kernel/ns_last_pid", "w");
    const bool is_written = last != NULL && fprintf(last, "%d", pid - 1) > 0;
    require(last != NULL && fclose(last) == 0 && is_written, "ns_last_pid");
}

Child start_tracer(pid_t traced) {
    const Pair leash = make_pair();
    const pid_t pid = fork_child();
    if (pid == 0) {
        if (ptrace(PTRACE_SEIZE, traced, NULL, NULL) != 0) {
            shut_down_writing(leash.watched);
        } else {
            signal_peer(leash.watched);
        }
        wait_for_peer(leash.watched);
        _exit(0);
    }
    char turn = 0;
    require(wait_until_readable(leash.peer, TEST_TIMEOUT_NS) && read(leash.peer, &turn, 1) == 1,
            "ptrace");
    return (Child){pid, leash.peer};
}

#else

void refuse_system_call(SystemCall call, int error) {
    (void)error;
    forbid_system_call(call);
}

void forbid_system_call(SystemCall call) {
    (void)call;
    require(false, "seccomp filters");
}

void enter_pid_namespace(void) {
    require(false, "pid namespaces");
}

void choose_next_pid(pid_t pid) {
    (void)pid;
    enter_pid_namespace();
}

Child start_tracer(pid_t traced) {
    require(false, "ptrace");
    return (Child){traced, -1};
}

#endif
