// Compiles only with a supported compiler. meson.build and php/config.m4 try it in native builds.

#if defined(__apple_build_version__) && __clang_major__ < 17
#error "Apple Clang is older than 17"
#elif !defined(__apple_build_version__) && defined(__clang__) && __clang_major__ < 19
#error "Clang is older than 19"
#elif !defined(__clang__) && __GNUC__ < 16
#error "GCC is older than 16"
#endif

#ifdef __cplusplus
#include <expected>
#if __cpp_lib_expected < 202211L
#error "the C++ standard library lacks C++23's std::expected"
#endif
#endif
