# The library as other systems build it, on doubles of their system calls. Nothing here ships.
# `php_poll_double_deps` maps a name to a dependency that stands in for `php_poll_static_dep`.
php_poll_double_deps = {}

suite_objects = conformance.extract_all_objects(recursive: false)
suite_include = include_directories('../conformance')

if host_machine.system() == 'windows'
  test(
    'wsapoll',
    executable(
      'wsapoll',
      'wsapoll_quirks.c',
      dependencies: [conformance_deps, php_poll_static_dep],
      include_directories: suite_include,
      objects: suite_objects,
    ),
    args: 'wsapoll_quirks/',
    suite: 'doubles',
  )
endif
if host_machine.system() != 'linux' or meson.is_cross_build()
  subdir_done()
endif

# Each is run on the cases whose names contain one of its `parts`.
systems = {
  'freebsd': {
    'macros': ['USE_KQUEUE', 'USE_POSIX_2024', 'USE_SIGTIMEDWAIT'],
    'double': 'kqueue',
    'quirks': 'kqueue_quirks.c',
    'parts': ['/any', '/kqueue', '/poll'],
  },
  'openbsd': {
    'macros': ['USE_KQUEUE', 'USE_POSIX_2024', 'USE_OPENBSD_POLL'],
    'double': 'kqueue',
    'quirks': 'kqueue_quirks.c',
    # Only the topics in which its code differs from FreeBSD's.
    'parts': ['hang_ups/', 'kqueue_quirks/', 'process_environment/', 'signals/', 'sources/'],
    'runs_model': false,
  },
  'macos': {
    'macros': ['USE_KQUEUE', 'USE_DARWIN_POLL', 'USE_DARWIN_SIGNALS', 'NO_EVENTFD'],
    'double': 'kqueue',
    'quirks': 'kqueue_quirks.c',
    'parts': ['/any', '/kqueue', '/poll'],
  },
  'illumos': {
    'macros': ['USE_EVENT_PORTS', 'USE_POSIX_2024', 'USE_SIGTIMEDWAIT'],
    'double': 'event_ports',
    'quirks': 'event_port_quirks.c',
    'parts': ['/any', '/eventport'],
  },
}

doubles_include = include_directories('include')
archives = {}
double_sources = {
  'kernel': ['kernel.cpp'],
  'kqueue': ['kqueue.cpp', 'bsd_libc.cpp'],
  'event_ports': ['event_ports.cpp'],
}
foreach name, sources : double_sources
  archives += {name: static_library(name, sources, include_directories: doubles_include)}
endforeach

foreach name, system : systems
  platform = ['-DPHP_POLL_CUSTOM_PLATFORM']
  foreach macro : system['macros']
    platform += '-DPHP_POLL_' + macro
  endforeach
  variant = static_library(
    'php_poll_' + name,
    php_poll_sources,
    cpp_args: php_poll_cpp_args + platform + '-fno-inline', # a fifth of the compile time
    include_directories: [php_poll_private_include, doubles_include],
  )
  variant_dep = declare_dependency(
    compile_args: platform,
    dependencies: threads_dep,
    include_directories: [php_poll_include, doubles_include],
    link_whole: [archives['kernel'], archives[system['double']]],
    link_with: variant,
  )
  if system.get('runs_model', true)
    php_poll_double_deps += {name: variant_dep}
  endif

  suite = executable(
    name,
    system['quirks'],
    c_args: conformance_c_args,
    dependencies: [conformance_deps, variant_dep],
    include_directories: suite_include,
    objects: suite_objects,
  )
  foreach part : system['parts']
    test(name + ' ' + part.strip('/'), suite, args: part, suite: 'doubles', timeout: 600)
  endforeach
endforeach
