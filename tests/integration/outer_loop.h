/* Another library's loop, which watches one descriptor. */
#ifndef OUTER_LOOP_H
#define OUTER_LOOP_H

#include <stdbool.h>

struct outer_loop;

struct outer_loop *outer_loop_create(int fd);
void outer_loop_destroy(struct outer_loop *loop);

/* Runs the loop until it reports the descriptor as readable, or else for `milliseconds`. */
bool outer_loop_wakes_within(struct outer_loop *loop, unsigned milliseconds);

#endif
