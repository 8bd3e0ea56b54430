foreach name : ['php86_pins', 'added_pins']
  pins = executable(
    name,
    name + '.c',
    c_args: conformance_c_args,
    dependencies: [cmocka_dep, php_poll_dep],
  )
  test(name, pins, suite: 'abi')
endforeach

# The rest reads ELF files and runs what it links. Instrumented builds have runtimes of their own.
is_instrumented = get_option('b_sanitize') != 'none' or get_option('b_coverage')
if host_machine.system() != 'linux' or meson.is_cross_build() or is_instrumented
  subdir_done()
endif

foreach check : [
  'c_compiler_links_it',
  'everything_is_pinned',
  'exports',
  'header_alone',
  'host_keeps_its_names',
  'only_libc',
]
  test(
    check,
    find_program('inspect'),
    args: [meson.project_build_root() / 'lib', check],
    depends: [php_poll_shared, php_poll_static],
    env: {'CC': ' '.join(cc.cmd_array()), 'CXX': ' '.join(cpp.cmd_array())},
    suite: 'abi',
    timeout: 120,
  )
endforeach
