#include "program.h"

#include "../support/processes.h"

#include <string.h>

static time_t give_up_at; // each try of a program that hangs takes seconds

/// In a child, since a failure may be a crash.
static bool fails(php_poll_backend_type backend, const Program *program, bool aloud) {
    const pid_t child = forked();
    if (child == 0) {
        tracing = aloud;
        REQUIRE(aloud || freopen("/dev/null", "w", stderr) != NULL);
        run_steps(backend, program->steps, program->length);
        _exit(0);
    }
    return status_of(child) != 0;
}

/// Tries the program without each run of `size` steps.
static void cut_runs(php_poll_backend_type backend, Program *program, size_t size) {
    static Program shorter;
    for (size_t end = program->length; end >= size && time(NULL) < give_up_at; end -= size) {
        shorter = *program;
        memmove(&shorter.steps[end - size], &shorter.steps[end],
                (shorter.length - end) * sizeof(Step));
        shorter.length -= size;
        if (fails(backend, &shorter, false)) {
            *program = shorter;
        }
    }
}

void shrink_and_show(php_poll_backend_type backend, Program *program) {
    give_up_at = time(NULL) + 60;
    for (size_t before = 0; before != program->length;) {
        before = program->length;
        for (size_t size = before / 2; size != 0; size = size > 4 ? size / 2 : size - 1) {
            cut_runs(backend, program, size);
        }
    }
    fprintf(stderr, "\nShrunk to %zu steps; give these lines to --replay:\n", program->length);
    fails(backend, program, true);
}
