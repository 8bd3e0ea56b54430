// The two symbols that compilers expect of the C++ runtime, which the library does not link. Only
// a bug in the library reaches them. They are weak, so they never clash with a program's runtime.
#include <cstdio>
#include <cstdlib>

extern "C" [[gnu::weak]] void __cxa_pure_virtual() {
    std::abort();
}

#ifdef __GLIBCXX__
namespace std {
// NOLINTNEXTLINE(bugprone-std-namespace-modification): -D_GLIBCXX_ASSERTIONS calls this name.
[[gnu::weak]] void __glibcxx_assert_fail(const char *file, int line, const char *function,
                                         const char *condition) noexcept {
    fprintf(stderr, "%s:%d: %s: Assertion '%s' failed.\n", file, line, function, condition);
    abort();
}
} // namespace std
#endif
