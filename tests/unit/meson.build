catch2_dep = dependency(
  'catch2',
  default_options: ['install=false', 'tests=false', 'warning_level=0', 'werror=false'],
  include_type: 'system',
  required: tests,
  version: '>=2.13',
)
unit_sources = files(
  'containers.cpp',
  'registrations.cpp',
  'time.cpp',
  'timer_queue.cpp',
)

if catch2_dep.found()
  test(
    'internals',
    executable(
      'internals',
      'main.cpp',
      unit_sources,
      cpp_args: '-fno-rtti', # like the classes that the tests derive from
      dependencies: [catch2_dep, php_poll_static_dep],
      include_directories: php_poll_private_include,
      override_options: ['optimization=0'], # Catch2 compiles several times faster
    ),
    suite: 'unit',
    timeout: 120,
  )
endif
