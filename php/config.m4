dnl For phpize, and for a php-src tree in which ext/io_poll holds symbolic links to the entries
dnl of this directory.

PHP_ARG_ENABLE([io-poll],
  [whether to enable io_poll],
  [AS_HELP_STRING([--enable-io-poll], [Enable Io\Poll with timers, signals and processes])])

if test "$PHP_IO_POLL" != "no"; then
  PHP_REQUIRE_CXX

  dnl One executable cannot hold both the engine's php_poll_wait and ours.
  if test "$ext_shared" != "yes" && test -f "$abs_srcdir/main/php_poll.h"; then
    AC_MSG_ERROR([this PHP has a poller of its own; use --enable-io-poll=shared])
  fi

  io_poll_root=$(cd -P "PHP_EXT_SRCDIR([io_poll])/src/../.." && pwd)
  if test ! -f "$io_poll_root/lib/libphp_poll.cpp"; then
    AC_MSG_ERROR([libphp_poll is not in $io_poll_root; link to the entries of its php directory, do not copy them])
  fi

  if test "$cross_compiling" != "yes" &&
    ! $CXX $CXXFLAGS -std=c++23 -fsyntax-only -xc++ "$io_poll_root/lib/compiler_check.h" 2>&AS_MESSAGE_LOG_FD; then
    AC_MSG_ERROR([io_poll needs GCC 16, or Clang 19 (Apple Clang 17) with a C++23 standard library, but $CXX is version $($CXX -dumpversion). Set CXX to choose the compiler.])
  fi

  io_poll_flags="-std=c++23 -fno-exceptions -fno-rtti -fvisibility=hidden"
  dnl Clang warns of this flag on macOS, which has no PLT.
  AS_CASE([$host_os], [darwin*], [], [io_poll_flags="$io_poll_flags -fno-plt"])

  dnl The C compiler links it, because it needs no C++ runtime.
  PHP_NEW_EXTENSION([io_poll], [embedded_library.cpp io_poll.cpp], [$ext_shared], [],
    [$io_poll_flags -iquote $io_poll_root -DZEND_ENABLE_STATIC_TSRMLS_CACHE=1])
  PHP_ADD_LIBRARY([pthread], [], [IO_POLL_SHARED_LIBADD])
  PHP_SUBST([IO_POLL_SHARED_LIBADD])
  PHP_ADD_EXTENSION_DEP([io_poll], [pcntl], [true])
  PHP_INSTALL_HEADERS([ext/io_poll], [php_io_poll_api.h io_poll.stub.php])
fi
