// Assertions that work on any thread, in a forked child and under a fuzzer.
#pragma once

#include <stdio.h>
#include <stdlib.h>

#define FAIL(...)                                                                                  \
    (fprintf(stderr, "%s:%d: ", __FILE__, __LINE__), fprintf(stderr, __VA_ARGS__),                 \
     fputc('\n', stderr), abort())

#define EXPECT(condition, ...) ((condition) ? (void)0 : FAIL(__VA_ARGS__))
#define REQUIRE(condition) EXPECT(condition, "not true: %s", #condition)

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
