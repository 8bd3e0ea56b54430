// Random programs. Each has its own mix of operations and its own few targets, so that between
// them they reach states that an even mix would leave again at once.
#include "program.h"

#include "../support/require.h"

static uint64_t next_random(uint64_t *state) {
    uint64_t bits = *state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

/// Each operation has as many tickets as it is likely.
static size_t draw_mix(uint8_t *tickets, uint64_t *state) {
    static const unsigned factors[] = {0, 0, 0, 1, 1, 1, 1, 8};
    size_t count = 0;
    for (uint8_t index = 0; index < operation_count; ++index) {
        const unsigned factor = factors[next_random(state) % COUNT_OF(factors)];
        for (unsigned left = operations[index].weight * factor; left != 0; --left) {
            tickets[count++] = index;
        }
    }
    return count;
}

void generate(Program *program, uint64_t seed, size_t length) {
    static uint8_t tickets[1 << 16];
    const size_t ticket_count = draw_mix(tickets, &seed);
    const unsigned contexts = 1 + next_random(&seed) % 3;
    const unsigned targets = 2 + next_random(&seed) % 15;
    const unsigned files = targets < 8 ? targets : 8;
    const uint8_t opening[] = {operation_named("create_context"), operation_named("open_file")};
    for (size_t index = 0; index < length; ++index) {
        const uint64_t bits = next_random(&seed);
        Step *step = &program->steps[index];
        *step =
            (Step){tickets[(bits & 0xffff) * ticket_count >> 16], (uint8_t)(bits >> 16) % contexts,
                   (uint8_t)(bits >> 24) % targets, (uint8_t)(bits >> 32), (uint16_t)(bits >> 40)};
        if (index < contexts + files) {
            step->operation = opening[index >= contexts];
            step->context = step->target = (uint8_t)(index >= contexts ? index - contexts : index);
        }
    }
    program->length = length;
}
