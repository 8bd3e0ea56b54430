#include "supervisor.h"

#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

#define RESTART_DELAY (250 * MILLISECONDS)

extern char **environ; /* NOLINT(readability-redundant-declaration): POSIX has it in no header */

static void arm_timer(struct supervisor *supervisor, uint64_t delay) {
    php_poll_timer_modify(supervisor->loop->ctx, supervisor->timer, php_poll_now() + delay, 0,
                          supervisor);
}

/* The child must not inherit our blocked SIGTERM. Returns an errno value. */
static int spawn_command(pid_t *pid, char **command) {
    sigset_t mask;
    php_poll_signal_child_mask(&mask);
    posix_spawnattr_t attributes;
    int error = posix_spawnattr_init(&attributes);
    if (error == 0) {
        posix_spawnattr_setsigmask(&attributes, &mask);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
        error = posix_spawnp(pid, command[0], NULL, &attributes, command, environ);
        posix_spawnattr_destroy(&attributes);
    }
    return error;
}

/* Kills a child that cannot be watched, for example after EMFILE. Returns an errno value. */
static int watch_child(struct supervisor *supervisor) {
    php_poll_handle *process = php_poll_process_handle_create(supervisor->pid, 0);
    if (process &&
        php_poll_handle_add(supervisor->loop->ctx, process, PHP_POLL_PROCESS, supervisor) == 0) {
        supervisor->process = process;
        return 0;
    }
    const int error = process ? ENOMEM : errno;
    php_poll_handle_release(process);
    kill(supervisor->pid, SIGKILL);
    waitpid(supervisor->pid, NULL, 0);
    return error;
}

static void start_child(struct supervisor *supervisor) {
    int error = spawn_command(&supervisor->pid, supervisor->command);
    if (error == 0) {
        error = watch_child(supervisor);
    }
    if (error == 0) {
        printf("child %d started\n", (int)supervisor->pid);
    } else {
        printf("cannot start %s: %s\n", supervisor->command[0], strerror(error));
        arm_timer(supervisor, RESTART_DELAY);
    }
}

static void on_child_exit(struct supervisor *supervisor) {
    int status = 0;
    php_poll_process_handle_status(supervisor->process, &status);
    printf("child %d ended with %s %d\n", (int)supervisor->pid,
           WIFEXITED(status) ? "status" : "signal",
           WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status));
    php_poll_handle_remove(supervisor->loop->ctx, supervisor->process);
    php_poll_handle_release(supervisor->process);
    supervisor->process = NULL;
    arm_timer(supervisor, RESTART_DELAY);
}

static void on_event(struct source *source, uint32_t revents) {
    struct supervisor *supervisor = (struct supervisor *)source;
    if (revents == PHP_POLL_PROCESS) {
        on_child_exit(supervisor);
    } else if (supervisor->loop->is_stopping) {
        php_poll_process_handle_kill(supervisor->process, SIGKILL);
    } else {
        start_child(supervisor);
    }
}

bool supervisor_start(struct supervisor *supervisor, struct loop *loop, char **command) {
    *supervisor = (struct supervisor){.source = {on_event}, .loop = loop, .command = command};
    supervisor->timer = php_poll_timer_add(loop->ctx, 0, 0, supervisor);
    return supervisor->timer &&
           (*command || php_poll_timer_stop(loop->ctx, supervisor->timer) == 0);
}

void supervisor_stop(struct supervisor *supervisor) {
    php_poll_process_handle_kill(supervisor->process, SIGTERM);
    arm_timer(supervisor, supervisor->loop->idle_timeout);
}
