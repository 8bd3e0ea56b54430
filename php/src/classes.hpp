// Registers the classes of the stub.
#pragma once

#include <expected>

namespace io_poll {

/// On failure, returns why this PHP is incompatible with the extension.
std::expected<void, const char *> register_classes();

/// Undoes the replacement of the engine's classes. Call it once PHP has removed the extension's.
void restore_engine_classes();

} // namespace io_poll
