if host_machine.system() != 'linux'
  subdir_done()
endif

stress_args = ['-D_GNU_SOURCE', '-U_FORTIFY_SOURCE'] # which would rename the wrapped calls

threads = executable('threads', 'threads.c', c_args: stress_args, dependencies: php_poll_static_dep)
test('threads', threads, suite: 'stress', timeout: 600)

# The rest stand between the library and 64-bit glibc, and want a real kernel beneath.
if meson.is_cross_build() or cc.sizeof('long') != 8 or not cc.has_function('closefrom')
  subdir_done()
endif

wrapped_calls = [
  'clock_gettime',
  'close',
  'epoll_create1',
  'epoll_ctl',
  'epoll_pwait',
  'epoll_wait',
  'eventfd',
  'fcntl64',
  'pipe2',
  'poll',
  'ppoll',
  'pthread_atfork',
  'read',
  'sigaction',
  'signalfd',
  'syscall',
  'timerfd_create',
  'timerfd_settime',
  'write',
]

staged_kernel_dep = declare_dependency(
  compile_args: stress_args,
  link_args: '-Wl,--wrap=' + ',--wrap='.join(wrapped_calls),
  link_whole: static_library(
    'staged_kernel',
    files('support/clock.c', 'support/faults.c', 'support/kernel.c'),
    c_args: stress_args,
    include_directories: php_poll_include,
  ),
)

model_dep = declare_dependency(
  dependencies: staged_kernel_dep,
  link_with: static_library(
    'model',
    files(
      'model/contexts.c',
      'model/files.c',
      'model/generate.c',
      'model/handles.c',
      'model/interpreter.c',
      'model/outlook.c',
      'model/shrink.c',
      'model/signals.c',
      'model/sources.c',
      'model/timers.c',
      'model/waits.c',
      'model/watchers.c',
    ),
    c_args: stress_args,
    include_directories: php_poll_include,
  ),
)
model_main = files('model/main.c')
model = executable('run_model', model_main, dependencies: [model_dep, php_poll_static_dep])

if cc.get_id() == 'clang' # scripts/fuzz builds it
  executable(
    'fuzz_model',
    'model/fuzzer.c',
    build_by_default: false,
    dependencies: [model_dep, php_poll_static_dep],
    link_args: '-fsanitize=fuzzer',
  )
endif

foreach name : ['limits', 'races', 'rebuilds', 'refusals']
  program = executable(name, name + '.c', dependencies: [staged_kernel_dep, php_poll_static_dep])
  test(name, program, suite: 'stress', timeout: 600)
endforeach

foreach name, arguments : {
  'model': ['--operations', '2000000'],
  'model on an old kernel': ['--operations', '200000', '--backend', 'epoll', '--pwait2', '38'],
  'model on fixed programs': ['--replay', files('model/programs.txt')],
  'model with faults': ['--faults', '100'],
}
  test(name, model, args: arguments, suite: 'stress', timeout: 600)
endforeach

foreach system, double_dep : php_poll_double_deps
  backend = system == 'illumos' ? 'eventport' : 'kqueue'
  calls = backend == 'kqueue' ? ['kqueue', 'kevent', 'pselect'] : ['port_create', 'port_associate']
  program = executable(
    'run_model_' + system,
    model_main,
    'support/doubles.c',
    dependencies: [model_dep, double_dep],
    link_args: '-Wl,--wrap=' + ',--wrap='.join(calls),
  )
  foreach name, arguments : {
    'model': ['--operations', '300000'],
    'model on fixed programs': ['--replay', files('model/programs.txt')],
    'model with faults': ['--faults', '10'],
  }
    test(
      name + ' on the double of ' + system,
      program,
      args: arguments + ['--backend', backend],
      suite: 'stress',
      timeout: 600,
    )
  endforeach
endforeach
