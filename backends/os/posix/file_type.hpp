#pragma once

#include <sys/stat.h>

namespace php_poll {

/// Returns the S_IFMT bits of the file behind `fd`, or 0 if fstat() fails.
inline mode_t get_file_type(int fd) {
    struct stat status;
    return fstat(fd, &status) == 0 ? status.st_mode & S_IFMT : 0;
}

} // namespace php_poll
