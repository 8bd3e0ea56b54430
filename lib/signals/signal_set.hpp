#pragma once

#include "lib/platform/signals.hpp"

#include <array>
#include <bitset>
#include <pthread.h>

namespace php_poll {

/// An array that is indexed by signal number.
template <typename T>
struct SignalMap {
    std::array<T, system::signal_limit> values{};

    T &operator[](int signo) { return values[static_cast<size_t>(signo)]; }
};

/// A sigset_t with set operators and iteration. Async-signal-safe.
class SignalSet {
public:
    struct Iterator {
        const SignalSet &set;
        int signo;

        int operator*() const { return signo; }
        bool operator==(const Iterator &other) const { return signo == other.signo; }
        void operator++() { signo = set.find_next(signo); }
    };

    constexpr SignalSet() = default;
    explicit SignalSet(int signo) { set(signo); }

    explicit SignalSet(const sigset_t &native) {
        *this = select([&](int signo) { return sigismember(&native, signo) == 1; });
    }

    static SignalSet select(auto predicate) {
        SignalSet signals;
        for (int signo = 1; signo < system::signal_limit; ++signo) {
            signals.set(signo, predicate(signo));
        }
        return signals;
    }

    Iterator begin() const { return {*this, find_next(0)}; }
    Iterator end() const { return {*this, system::signal_limit}; }
    bool empty() const { return bits_.none(); }
    bool contains(int signo) const { return bits_[static_cast<size_t>(signo)]; }
    void set(int signo, bool is_member = true) { bits_[static_cast<size_t>(signo)] = is_member; }

    SignalSet operator|(const SignalSet &other) const { return bits_ | other.bits_; }
    SignalSet operator&(const SignalSet &other) const { return bits_ & other.bits_; }
    SignalSet operator-(const SignalSet &other) const { return bits_ & ~other.bits_; }

    sigset_t to_native() const {
        sigset_t native;
        sigemptyset(&native);
        for (const int signo : *this) {
            sigaddset(&native, signo);
        }
        return native;
    }

private:
    using Bits = std::bitset<system::signal_limit>;

    SignalSet(const Bits &bits) : bits_(bits) {} // NOLINT(google-explicit-constructor)

    int find_next(int signo) const {
        do {
            ++signo;
        } while (signo < system::signal_limit && !contains(signo));
        return signo;
    }

    Bits bits_;
};

/// Calls pthread_sigmask(), and returns the previous mask.
inline SignalSet change_mask(int how, const SignalSet &signals) {
    const sigset_t native = signals.to_native();
    sigset_t previous_mask;
    pthread_sigmask(how, &native, &previous_mask);
    return SignalSet(previous_mask);
}

} // namespace php_poll
