cmocka_dep = dependency('cmocka', required: tests)
if cmocka_dep.found()
  # CMocka 2 deprecates assertions whose replacements Debian 12's CMocka 1.1 lacks.
  cmocka_dep = declare_dependency(
    compile_args: '-DCMOCKA_DISABLE_DEPRECATION_WARNINGS',
    dependencies: cmocka_dep,
  )
  subdir('conformance')
  subdir('doubles')
  subdir('abi')
  subdir('integration')
  subdir('stress')
endif

subdir('unit')
