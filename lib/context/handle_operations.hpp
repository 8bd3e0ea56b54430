// Operations on a handle that involve contexts, which lib/handles does not know.
#pragma once

#include "lib/handles/handle.hpp"

namespace php_poll {

/// Invalidates `handle`, and its watchers in every context.
void invalidate_handle(Handle &handle);

void set_handle_buffered(Handle &handle, bool is_buffered);

/// Returns a handle on the pollable fd of `context`, or null if memory is exhausted. `context`
/// must invalidate the handle before it is freed.
Handle *create_context_handle(Context &context);

} // namespace php_poll
