# Builds CMocka as our subproject, and on its own for the targets in tests/cross.
project(
  'cmocka',
  'c',
  version: '2.0.2',
  license: 'Apache-2.0',
  default_options: ['warning_level=0', 'werror=false'],
)

# What CMocka's own build would find.
features = ['-DHAVE_GCC_THREAD_LOCAL_STORAGE', '-DHAVE_INTTYPES_H', '-DHAVE_SIGNAL_H']
if host_machine.system() == 'windows'
  features += ['-DHAVE_SNPRINTF', '-DHAVE_VSNPRINTF']
else
  features += ['-DHAVE_SIGLONGJMP', '-DHAVE_STRINGS_H', '-DHAVE_STRSIGNAL']
endif

include = include_directories('include', is_system: true)
cmocka = static_library(
  'cmocka',
  'src/cmocka.c',
  c_args: features + '-w',
  include_directories: include,
  install: not meson.is_subproject(),
)
cmocka_dep = declare_dependency(include_directories: include, link_with: cmocka)

if not meson.is_subproject()
  install_headers('include/cmocka.h')
  import('pkgconfig').generate(cmocka, install_dir: get_option('libdir') / 'pkgconfig')
endif
