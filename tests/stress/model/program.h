// A test case is a list of steps. Any bytes make a valid one, so a fuzzer can write it and a
// shrinker can cut it: a step that does not apply is skipped.
#pragma once

#include <php_poll.h>

typedef struct Step {
    uint8_t operation;
    uint8_t context;
    uint8_t target; // which number, handle, watcher or timer
    uint8_t choice;
    uint16_t amount;
} Step;

typedef struct Operation {
    const char *name;
    bool (*apply)(Step step); // false if it does not apply
    unsigned weight;          // how often a random program has it
} Operation;

extern const Operation operations[];
extern const uint8_t operation_count;

static inline const Operation *operation_of(Step step) {
    return &operations[step.operation % operation_count];
}

uint8_t operation_named(const char *name);

/// What a `fail` step takes: `target` calls pass, and `choice` picks the error.
enum { FAULT_ERRORS = 6, FAULT_LASTS = 1, FAULT_IS_RETRIED = 2 };

enum { MOST_STEPS = 4096 };

typedef struct Program {
    size_t length;
    Step steps[MOST_STEPS];
} Program;

/// Shared by all forks.
typedef struct Progress {
    uint64_t applied;
    const char *struck; // the call that the latest fault hit
} Progress;

extern Progress *progress;
extern bool tracing;

void model_set_up(void);

/// Runs the steps on the library and on the model, and aborts where the two differ.
void run_steps(php_poll_backend_type backend, const Step *steps, size_t count);

/// The same seed gives the same program.
void generate(Program *program, uint64_t seed, size_t length);

/// Cuts a failing program down, and prints it with the calls that it makes.
void shrink_and_show(php_poll_backend_type backend, Program *program);
