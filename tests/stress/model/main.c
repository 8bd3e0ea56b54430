// Runs the model on seeded programs, on every backend, and shrinks the first one that fails.
//
//   --operations N   apply at least so many in all; SIGTERM ends the run sooner, with its count
//   --faults N       instead, take N short programs and fail each call of each step in turn
//   --replay FILE    instead, run the programs in this file, and then fail their calls too
//   --seed N         of the first program
//   --backend NAME   only this one
//   --pwait2 ERRNO   epoll_pwait2() is refused with this number
#include "program.h"

#include "../support/backends.h"
#include "../support/kernel.h"
#include "../support/processes.h"
#include "../support/require.h"

#include <getopt.h>
#include <inttypes.h>
#include <string.h>

/// What the worker is running, for the supervisor to shrink if the worker dies of it.
typedef struct Trial {
    php_poll_backend_type backend;
    uint64_t seed;
    Program program;
    volatile sig_atomic_t is_stopping;
} Trial;

static Trial *trial;
static Backends backends;
static uint64_t faults;

static void run_trial(void) {
    run_steps(trial->backend, trial->program.steps, trial->program.length);
}

static void stop(int signo) {
    trial->is_stopping = signo;
}

static void run_random_programs(uint64_t count) {
    const uint64_t first = trial->seed;
    for (; progress->applied < count && !trial->is_stopping; ++trial->seed) {
        trial->backend = backends.types[trial->seed % backends.count];
        generate(&trial->program, trial->seed,
                 trial->seed / backends.count % 4 ? 1000 : MOST_STEPS);
        run_trial();
    }
    printf("%" PRIu64 " operations in %" PRIu64 " programs agree with the model\n",
           progress->applied, trial->seed - first);
}

/// Puts a `fail` before one step, for every error and every call that the step makes.
static void fail_each_call(const Program *sound, size_t victim) {
    Program *program = &trial->program;
    memcpy(program->steps, sound->steps, victim * sizeof(Step));
    memcpy(program->steps + victim + 1, sound->steps + victim,
           (sound->length - victim) * sizeof(Step));
    program->length = sound->length + 1;
    for (int error = 0; error < FAULT_ERRORS; ++error) {
        for (uint8_t passing = 0; passing == 0 || progress->struck != NULL; ++passing) {
            for (int is_harsh = 0; is_harsh <= 1; ++is_harsh) {
                const uint16_t manner = is_harsh ? FAULT_LASTS | FAULT_IS_RETRIED : 0;
                program->steps[victim] = (Step){operation_named("fail"), 0, passing, error, manner};
                run_trial();
                if (progress->struck == NULL) {
                    break;
                }
                ++faults;
            }
        }
    }
}

static void fail_each_step(Program *sound) {
    for (Step *step = sound->steps; step < sound->steps + sound->length; ++step) {
        if (step->operation == operation_named("fail")) {
            step->operation = operation_named("wait_at_once");
        }
    }
    for (size_t victim = 0; victim < sound->length; ++victim) {
        fail_each_call(sound, victim);
    }
}

/// Up to an empty line. Lines that are no steps are skipped.
static bool read_program(FILE *file, Program *program) {
    char line[200];
    char name[40];
    program->length = 0;
    for (Step step; fgets(line, sizeof line, file) != NULL && line[0] != '\n';) {
        // Any value makes a valid step.
        // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion)
        if (sscanf(line, "%39[a-z_] %hhu %hhu %hhu %hu", name, &step.context, &step.target,
                   &step.choice, &step.amount) == 5) {
            REQUIRE(program->length < MOST_STEPS);
            step.operation = operation_named(name);
            program->steps[program->length++] = step;
        }
    }
    return program->length != 0;
}

static void replay(const char *path) {
    FILE *file = fopen(path, "r");
    EXPECT(file != NULL, "%s: %s", path, strerror(errno));
    static Program programs[64];
    size_t count = 0;
    while (read_program(file, &programs[count])) {
        REQUIRE(++count < COUNT_OF(programs));
    }
    fclose(file); // its number would change those that the programs get
    for (size_t index = 0; index < count * backends.count; ++index) {
        trial->backend = backends.types[index % backends.count];
        trial->program = programs[index / backends.count];
        run_trial();
        Program sound = trial->program;
        fail_each_step(&sound);
    }
}

static void run_with_faults(uint64_t programs) {
    static Program sound;
    for (; programs != 0; --programs, ++trial->seed) {
        trial->backend = backends.types[trial->seed % backends.count];
        generate(&sound, trial->seed, 60);
        fail_each_step(&sound);
    }
}

typedef struct Options {
    uint64_t operations;
    uint64_t fault_programs;
    const char *replays;
} Options;

static Options parse(int argc, char **argv) {
    static const struct option known[] = {{"operations", required_argument, NULL, 'o'},
                                          {"faults", required_argument, NULL, 'f'},
                                          {"replay", required_argument, NULL, 'r'},
                                          {"seed", required_argument, NULL, 's'},
                                          {"backend", required_argument, NULL, 'b'},
                                          {"pwait2", required_argument, NULL, 'p'},
                                          {0}};
    Options options = {.operations = 1000000};
    for (int letter; (letter = getopt_long(argc, argv, "", known, NULL)) != -1;) {
        const uint64_t number = optarg != NULL ? strtoull(optarg, NULL, 0) : 0;
        switch (letter) {
        case 'o':
            options.operations = number;
            break;
        case 'f':
            options.fault_programs = number;
            break;
        case 'r':
            options.replays = optarg;
            break;
        case 's':
            trial->seed = number;
            break;
        case 'b':
            backends = backend_named(optarg);
            break;
        case 'p':
            kernel.pwait2_refusal = (int)number;
            break;
        default:
            exit(2);
        }
    }
    return options;
}

static void work(Options options) {
    if (options.replays != NULL) {
        replay(options.replays);
    } else if (options.fault_programs != 0) {
        run_with_faults(options.fault_programs);
    } else {
        run_random_programs(options.operations);
        return;
    }
    REQUIRE(faults != 0);
    printf("%" PRIu64 " faults gave the right error and lost nothing\n", faults);
}

int main(int argc, char **argv) {
    model_set_up();
    trial = shared_memory(sizeof *trial);
    backends = available_backends();
    const Options options = parse(argc, argv);
    signal(SIGTERM, options.fault_programs == 0 ? stop : SIG_DFL);
    const pid_t worker = forked();
    if (worker == 0) {
        work(options);
        return 0;
    }
    const int status = status_of(worker);
    if (status != 0) {
        fprintf(stderr, "Seed %" PRIu64 " fails on backend %d, after %" PRIu64 " operations.\n",
                trial->seed, trial->backend, progress->applied);
        shrink_and_show(trial->backend, &trial->program);
    }
    return status != 0;
}
