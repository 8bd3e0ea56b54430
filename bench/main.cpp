// Takes one sample: PROGRAM WORKLOAD [NUMBER...] prints lines of "METRIC VALUE".
#include "harness.hpp"

#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>

#include <sys/resource.h>

namespace {

struct Entry {
    size_t argument_count;
    void (*run)(bench::Workload::Arguments);
};

std::map<std::string, Entry> &workloads() {
    static std::map<std::string, Entry> by_name;
    return by_name;
}

int usage() {
    std::fputs("Workloads, and how many positive numbers each takes:\n", stderr);
    for (const auto &[name, entry] : workloads()) {
        std::fprintf(stderr, "  %s %zu\n", name.c_str(), entry.argument_count);
    }
    return EXIT_FAILURE;
}

void raise_descriptor_limit() {
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

} // namespace

bench::Workload::Workload(const char *name, size_t argument_count,
                          void (*run)(Arguments)) noexcept {
    workloads()[name] = {argument_count, run};
}

int main(int argc, char **argv) {
    std::vector<size_t> arguments;
    for (int i = 2; i < argc; i++) {
        arguments.push_back(std::strtoull(argv[i], nullptr, 10));
        if (arguments.back() == 0) {
            return usage();
        }
    }
    const auto found = workloads().find(argc > 1 ? argv[1] : "");
    if (found == workloads().end() || found->second.argument_count != arguments.size()) {
        return usage();
    }
    raise_descriptor_limit();
    found->second.run(arguments);
}
