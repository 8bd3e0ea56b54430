cmake_directory = get_option('libdir') / 'cmake' / 'php-poll'
foreach name : ['php-poll-config.cmake', 'php-poll-config-version.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    configuration: {
      'version': meson.project_version(),
      'cmake_directory': get_option('prefix') / cmake_directory,
      'include_directory': get_option('prefix') / get_option('includedir'),
    },
    format: 'cmake@',
    install_dir: cmake_directory,
  )
endforeach

# Without a python3 on the path, Meson offers the one that it runs on.
custom_target(
  input: ['man_page.py', '../include/php_poll.h'],
  output: 'php_poll.3',
  command: [find_program('python3'), '@INPUT@', meson.project_version()],
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'man3',
)
