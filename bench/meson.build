wanted = get_option('benchmarks')
libev = meson.get_compiler('cpp').find_library('ev', has_headers: 'ev.h', required: wanted)
libevent = dependency('libevent_core', required: wanted)
libevent_threads = dependency('libevent_pthreads', required: wanted)
libuv = dependency('libuv', required: wanted)
if not (libev.found() and libevent.found() and libevent_threads.found() and libuv.found())
  subdir_done()
endif

descriptor_workloads = files(
  'workloads/chain.cpp',
  'workloads/lifetimes.cpp',
  'workloads/readiness.cpp',
)
loop_workloads = descriptor_workloads + files(
  'workloads/timer_shapes.cpp',
  'workloads/timers.cpp',
  'workloads/wakeups.cpp',
)
children = files('workloads/children.cpp')
http_server = files('workloads/http_server.cpp') # Ours is the example itself.

if 'curl-client' in examples
  executable('curl-on-libev', '../tests/integration/curl_on_libev.c', dependencies: [libev, curl_dep])
endif

harness = static_library('harness', 'harness.cpp', 'main.cpp')

# One program for each library: libev also defines libevent's symbols.
foreach name, parts : {
  'php_poll': [php_poll_dep, loop_workloads + children],
  'epoll': [[], descriptor_workloads + children + http_server],
  'poll': [[], files('workloads/readiness.cpp')],
  'libev': [libev, loop_workloads + children + http_server],
  'libevent': [[libevent, libevent_threads], loop_workloads + http_server],
  'libuv': [libuv, loop_workloads + http_server],
}
  executable(
    'bench-' + name,
    parts[1],
    # libev's macros cast between its watcher types.
    cpp_args: ['-DBENCH_ADAPTER="adapters/@0@.hpp"'.format(name), '-fno-strict-aliasing'],
    dependencies: [parts[0], threads_dep, http_protocol_dep],
    link_whole: harness,
  )
endforeach
