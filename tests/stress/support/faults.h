// Makes the library's Nth allocation or system call fail, and counts its memory.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct Fault {
    unsigned countdown; // of the calls that can give `error`; 0 for no fault
    int error;
    bool lasts;         // every later call that can give `error` fails too
    const char *struck; // the latest call that failed, or NULL
} Fault;

extern Fault fault;

/// Whether this call is to fail; if so, `errno` is set. `errors` ends with 0.
bool fault_strikes(const char *call, const int *errors);

#define FAILS(call, ...)                                                                           \
    (fault.countdown != 0 && fault_strikes(call, (const int[]){__VA_ARGS__, 0}))

typedef struct Heap {
    size_t bytes;
    size_t allocations; // ever made
} Heap;

extern Heap heap;

/// From now on the library's memory is counted in `heap`, and subject to `fault`.
void watch_heap(void);
