// The whole library as one translation unit, so that an entry point can be inlined down to the
// backend call without link-time optimisation. On kernels with speculation mitigations, each return
// that follows a system call is mispredicted, so stack frames are expensive.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "backends/all.cpp"

#include "lib/api/contexts.cpp"
#include "lib/api/handles.cpp"
#include "lib/api/library.cpp"
#include "lib/api/timers.cpp"
#include "lib/base/memory.cpp"
#include "lib/base/result.cpp"
#include "lib/base/runtime_stubs.cpp"
#include "lib/context/backend_poller.cpp"
#include "lib/context/context.cpp"
#include "lib/context/handle_operations.cpp"
#include "lib/context/removal_queue.cpp"
#include "lib/context/user_space_sources.cpp"
#include "lib/context/wait_operation.cpp"
#include "lib/context/watcher_set.cpp"
#include "lib/handles/custom_handle.cpp"
#include "lib/handles/handle.cpp"
#include "lib/handles/notify_handle.cpp"
#include "lib/registrations/rebuilds.cpp"
#include "lib/registrations/registration_table.cpp"
#include "lib/timers/timer_pool.cpp"
#include "lib/timers/timer_queue.cpp"

#ifdef PHP_POLL_USE_POSIX
#include "lib/api/processes.cpp"
#include "lib/api/signals.cpp"
#include "lib/processes/child_status.cpp"
#include "lib/processes/process_handle.cpp"
#include "lib/processes/reaped_registry.cpp"
#include "lib/signals/signal_handle.cpp"
#include "lib/signals/signal_queue.cpp"
#include "lib/signals/signal_registry.cpp"
#include "lib/signals/signal_table.cpp"
#include "lib/signals/spawn_guard.cpp"
#else
#include "lib/api/unsupported.cpp"
#endif
// NOLINTEND(bugprone-suspicious-include)
