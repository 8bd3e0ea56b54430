// Our own copy of libphp_poll. It exports nothing, or on PHP 8.6 we would bind to the engine's
// functions of the same names.
#define PHP_POLL_API
#include "lib/libphp_poll.cpp" // NOLINT(bugprone-suspicious-include)
