php_poll_sources = files('libphp_poll.cpp')

system_deps = host_machine.system() == 'windows' ? cc.find_library('ws2_32') : threads_dep

# Flags, not project options, which a wrap would inherit.
php_poll_cpp_args = cpp.get_supported_arguments(
  '-fno-exceptions',
  '-fno-plt',
  '-fno-rtti',
  '-fno-semantic-interposition',
  '-fvisibility=hidden',
  '-fvisibility-inlines-hidden',
)

# Without the script, visibility alone decides what is exported.
takes_version_script = host_machine.system() not in ['darwin', 'sunos']
version_script = meson.current_source_dir() / 'php_poll.map'
libraries = both_libraries(
  'php_poll',
  php_poll_sources,
  cpp_args: php_poll_cpp_args + cpp.get_supported_arguments('-Wconversion', '-Wshadow'),
  dependencies: system_deps,
  include_directories: php_poll_private_include,
  install: not meson.is_subproject(),
  link_args: takes_version_script ? '-Wl,--version-script=' + version_script : [],
  link_depends: version_script,
  link_language: 'c',
  soversion: '0',
  version: meson.project_version(),
)
php_poll_shared = libraries.get_shared_lib()
php_poll_static = libraries.get_static_lib()

php_poll_dep = declare_dependency(include_directories: php_poll_include, link_with: php_poll_shared)
php_poll_static_dep = declare_dependency(
  dependencies: system_deps,
  include_directories: php_poll_include,
  link_with: php_poll_static,
)

if meson.is_subproject()
  meson.override_dependency('php-poll', php_poll_static_dep)
else
  install_headers('../include/php_poll.h')
  import('pkgconfig').generate(
    php_poll_shared,
    name: 'php-poll',
    filebase: 'php-poll',
    description: 'Descriptors, timers, signals, processes and wake-ups behind PHP\'s polling API',
  )
endif
