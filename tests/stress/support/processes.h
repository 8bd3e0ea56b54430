#pragma once

#include "require.h"

#include <dirent.h>
#include <signal.h>
#include <sys/mman.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif
#include <sys/wait.h>
#include <unistd.h>

/// fork(), with a child that does not outlive a failed test.
static inline pid_t forked(void) {
    const pid_t pid = fork();
    REQUIRE(pid >= 0);
    if (pid == 0) {
#ifdef __linux__
        prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    }
    return pid;
}

static inline int status_of(pid_t child) {
    int status = 0;
    REQUIRE(waitpid(child, &status, 0) == child);
    return status;
}

/// Zeroed, and the same in every fork.
static inline void *shared_memory(size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    REQUIRE(memory != MAP_FAILED);
    return memory;
}

/// A zombie.
static inline pid_t exited_child(int code) {
    const pid_t child = forked();
    if (child == 0) {
        _exit(code);
    }
    siginfo_t info;
    REQUIRE(waitid(P_PID, (id_t)child, &info, WEXITED | WNOWAIT) == 0);
    return child;
}

static inline int count_descriptors(void) {
    DIR *directory = opendir("/proc/self/fd");
    REQUIRE(directory != NULL);
    int count = 0;
    while (readdir(directory) != NULL) {
        ++count;
    }
    closedir(directory);
    return count;
}
