#include "harness.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <random>

#include <malloc.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace bench {

void fail(const char *expectation) {
    std::fprintf(stderr, "expected %s (last system error: %s)\n", expectation,
                 std::strerror(errno));
    std::_Exit(EXIT_FAILURE);
}

Nanoseconds read_clock(clockid_t clock) {
    timespec now{};
    clock_gettime(clock, &now);
    return now.tv_sec * second + now.tv_nsec;
}

void sleep_until(Nanoseconds wall_deadline) {
    const timespec until{static_cast<time_t>(wall_deadline / second),
                         static_cast<long>(wall_deadline % second)};
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, nullptr) == EINTR) {
    }
}

size_t get_heap_size() {
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

uint64_t median(std::vector<uint64_t> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

std::vector<uint32_t> random_below(size_t limit, size_t count) {
    std::mt19937_64 generator(limit);
    std::vector<uint32_t> numbers(count);
    std::ranges::generate(numbers, [&] { return static_cast<uint32_t>(generator() % limit); });
    return numbers;
}

void report(const char *metric, uint64_t total, uint64_t operations) {
    std::printf("%s %.3f\n", metric, static_cast<double>(total) / static_cast<double>(operations));
}

void end_slice() {
    if (std::getenv("PHP_POLL_BENCH_SLICES") != nullptr) {
        char reply = 0;
        require(write(STDOUT_FILENO, "\n", 1) == 1 && read(STDIN_FILENO, &reply, 1) == 1,
                "the round to continue");
    }
}

Sockets::Sockets(size_t count) : fds_(count + count % 2) {
    for (size_t i = 0; i < fds_.size(); i += 2) {
        require(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, &fds_[i]) == 0,
                "a socket pair");
    }
}

Sockets::~Sockets() {
    std::ranges::for_each(fds_, close);
}

void Sockets::make_readable(size_t index) const {
    require(write(fds_[index ^ 1], "x", 1) == 1, "to write a byte");
}

int open_readable_descriptor() {
    const int fd = eventfd(1, EFD_NONBLOCK);
    require(fd >= 0, "an eventfd");
    return fd;
}

Children::Children() {
    require(pipe(exit_pipe_) == 0, "a pipe");
}

int Children::fork_one() {
    const pid_t pid = fork();
    require(pid >= 0, "to fork");
    if (pid == 0) {
        close(exit_pipe_[1]);
        char byte = 0;
        std::_Exit(static_cast<int>(read(exit_pipe_[0], &byte, 1)));
    }
    return pid;
}

void Children::request_exit() {
    std::ranges::for_each(exit_pipe_, close);
}

void Children::reap_all() {
    while (wait(nullptr) > 0) {
    }
}

} // namespace bench
