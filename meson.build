project(
  'php-poll',
  'c',
  'cpp',
  version: '0.2.0',
  license: 'BSD-3-Clause',
  meson_version: '>=1.0',
  default_options: ['buildtype=debugoptimized', 'warning_level=2'],
)

cc = meson.get_compiler('c')
cpp = meson.get_compiler('cpp')

# Meson 1.0 rejects these standards in c_std and cpp_std, and warns about flags that start with -std.
foreach language, standard : {'c': '--std=gnu23', 'cpp': '--std=c++23'}
  add_project_arguments(standard, language: language)
  compiler = meson.get_compiler(language)
  if not meson.is_cross_build() and not compiler.check_header(
    meson.current_source_dir() / 'lib/compiler_check.h',
    args: standard,
  )
    error(
      'libphp_poll needs GCC 16, or Clang 19 (Apple Clang 17) with a C++23 standard library, but',
      '@0@ is @1@ @2@.'.format(compiler.cmd_array()[-1], compiler.get_id(), compiler.version()),
      'Set CC and CXX to choose the compilers.',
    )
  endif
endforeach

threads_dep = dependency('threads')
php_poll_include = include_directories('include')
php_poll_private_include = include_directories('.')

subdir('lib')
subdir('examples')
if not meson.is_subproject()
  subdir('packaging')
endif

# A project that vendors us gets tests only if it asks for them.
tests = get_option('tests').disable_auto_if(meson.is_subproject())
if tests.allowed()
  subdir('tests')
endif
if get_option('benchmarks').allowed()
  subdir('bench')
endif
if get_option('php_config') != ''
  subdir('php')
endif
