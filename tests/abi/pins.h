/* Each pin is a value that programs have compiled in, and that may never change. */
#pragma once

#include <php_poll.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)

#define pin(name, value) assert_int_equal(name, value)
#define pin_type(actual, ...)                                                                      \
    assert_true(__builtin_types_compatible_p(__typeof__(actual), __VA_ARGS__))
#define pin_function(name, result, parameters) pin_type(name, result parameters)

/* Offsets and sizes are given for 32-bit and for 64-bit pointers. */
#define by_width(narrow, wide) ((size_t[]){narrow, wide}[sizeof(void *) == 8])
#define pin_size(type, narrow, wide) pin(sizeof(type), by_width(narrow, wide))
#define pin_member(type, member, narrow, wide, ...)                                                \
    (pin(offsetof(type, member), by_width(narrow, wide)),                                          \
     pin_type(((type *)NULL)->member, __VA_ARGS__))
