#include "faults.h"

#include "require.h"

#include <php_poll.h>

Fault fault;
Heap heap;

bool fault_strikes(const char *call, const int *errors) {
    while (*errors != 0 && *errors != fault.error) {
        ++errors;
    }
    if (*errors == 0 || --fault.countdown != 0) {
        return false;
    }
    fault.countdown = fault.lasts ? 1 : 0;
    fault.struck = call;
    errno = fault.error;
    return true;
}

typedef union Header {
    size_t size;
    max_align_t alignment;
} Header;

static void *allocate(size_t size) {
    if (FAILS("malloc", ENOMEM)) {
        return NULL;
    }
    Header *header = malloc(sizeof *header + size);
    REQUIRE(header != NULL);
    header->size = size;
    heap.bytes += size;
    ++heap.allocations;
    return header + 1;
}

static void release(void *block) {
    Header *header = (Header *)block - 1;
    heap.bytes -= header->size;
    free(header);
}

void watch_heap(void) {
    REQUIRE(php_poll_set_allocator(&(php_poll_allocator){allocate, release}) == 0);
}
