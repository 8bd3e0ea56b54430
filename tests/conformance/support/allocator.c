/* An allocator that counts, refuses on request, and fills fresh memory with rubbish. */
#include "additions.h"
#include "internal.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef union Header {
    size_t size;
    max_align_t alignment;
} Header;

static atomic_long blocks, attempts, first_refused = LONG_MAX;
static atomic_size_t bytes;

static void *allocate(size_t size) {
    Header *header = attempts++ < first_refused ? malloc(sizeof *header + size) : NULL;
    if (header == NULL) {
        return NULL;
    }
    header->size = size;
    ++blocks;
    bytes += size;
    return memset(header + 1, 0xa5, size);
}

static void release(void *block) {
    Header *header = (Header *)block - 1;
    --blocks;
    bytes -= header->size;
    free(header);
}

void use_counting_allocator(void) {
    expect_ok(php_poll_set_allocator(&(php_poll_allocator){allocate, release}));
}

long blocks_in_use(void) {
    return blocks;
}

size_t bytes_in_use(void) {
    return bytes;
}

long allocations_made(void) {
    return attempts;
}

static void lift_limit(void *limit) {
    *(atomic_long *)limit = LONG_MAX;
}

void *limit_allocations(int count) {
    first_refused = attempts + count;
    return own((void *)&first_refused, lift_limit);
}
