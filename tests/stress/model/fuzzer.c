// The model under libFuzzer. The first byte picks the backend, and the rest are steps.
#include "program.h"

#include "../support/backends.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Step steps[MOST_STEPS];
    if (progress == NULL) {
        model_set_up();
    }
    if (size != 0 && size <= sizeof steps) {
        const Backends backends = available_backends();
        memcpy(steps, data + 1, size - 1);
        const size_t count = (size - 1) / sizeof *steps;
        for (Step *step = steps; step < steps + count; ++step) {
            // The rare operations are slow, and would otherwise be in nearly every input.
            if (operation_of(*step)->weight <= 2 && step->context < 250) {
                step->operation = operation_named("wait_at_once");
            }
        }
        run_steps(backends.types[data[0] % backends.count], steps, count);
    }
    return 0;
}
