// The module's entry point into the native event loop.
#pragma once

namespace io_poll {

void register_loop_classes();

} // namespace io_poll
