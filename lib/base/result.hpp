// The error convention: a function that can fail returns a Result.
#pragma once

#include "lib/base/types.hpp"

#include <bit>
#include <cerrno>
#include <expected>
#include <tuple> // std::ignore, to discard a Result

namespace php_poll {

/// Four bytes, so that a Result<> fits in one register.
struct Error {
    php_poll_error code : 16 = PHP_POLL_ERR_NONE;
    int system_errno : 16 = 0; // 0 unless a system call failed
};

/// Converts to a failed Result of any type.
using Failure = std::unexpected<Error>;

/// std::expected<void, Error> as one integer. GCC packs and unpacks the members of that type at
/// each return, even an inlined one, which is a seventh of the instructions of an add.
class [[nodiscard]] Status {
public:
    constexpr Status() = default;
    constexpr Status(Failure failure) // NOLINT(*-explicit-constructor): as in std::expected
        : bits_(uint64_t{std::bit_cast<uint32_t>(failure.error())} << 1 | 1) {}

    constexpr bool has_value() const { return bits_ == 0; }
    constexpr explicit operator bool() const { return has_value(); }
    constexpr Error error() const {
        return std::bit_cast<Error>(static_cast<uint32_t>(bits_ >> 1));
    }

    constexpr auto and_then(auto function) const -> decltype(function()) {
        return has_value() ? function() : Failure(error());
    }

    /// `function` must return a value.
    constexpr auto transform(auto function) const {
        return and_then([&] { return std::expected<decltype(function()), Error>(function()); });
    }

private:
    uint64_t bits_ = 0;
};

template <typename T = void>
using Result = std::conditional_t<std::is_void_v<T>, Status, std::expected<T, Error>>;

/// Returns from the enclosing function if the Result of the argument is an error.
#define PHP_POLL_TRY(...)                                                                          \
    do {                                                                                           \
        if (const auto tried_result = (__VA_ARGS__); !tried_result) [[unlikely]] {                 \
            return ::php_poll::Failure(tried_result.error());                                      \
        }                                                                                          \
    } while (false)

constexpr Failure fail(php_poll_error code, int system_errno = 0) {
    return Failure(Error{code, static_cast<int16_t>(system_errno)});
}

/// Fails with the error code that corresponds to `system_errno`.
Failure fail_with_errno(int system_errno = errno);

/// Converts the return value of a system call that is negative on failure and sets `errno`.
inline Result<> check_syscall(long return_value) {
    return return_value >= 0 ? Result<>() : fail_with_errno();
}

/// As check_syscall(), for a call that returns a count.
inline Result<size_t> check_count(long return_value) {
    return return_value >= 0 ? Result<size_t>(static_cast<size_t>(return_value))
                             : fail_with_errno();
}

constexpr bool has_error(const auto &result, php_poll_error code) {
    return !result && result.error().code == code;
}

const char *get_error_message(php_poll_error code);

/// For functions that follow the C convention: `return fail_with(EINVAL, nullptr);`.
template <typename T>
T fail_with(int system_errno, T return_value) {
    errno = system_errno;
    return return_value;
}

/// As above, for an `error` from a system call or an allocation.
template <typename T>
T fail_with(Error error, T return_value) {
    return fail_with(error.system_errno != 0 ? error.system_errno : ENOMEM, return_value);
}

/// Restores `errno` at the end of the scope.
class ErrnoGuard : NonCopyable {
public:
    ~ErrnoGuard() { errno = saved_errno_; }

private:
    int saved_errno_ = errno;
};

} // namespace php_poll
