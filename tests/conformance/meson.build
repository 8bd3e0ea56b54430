# For another build of the library:
#   executable(NAME, conformance_sources, c_args: conformance_c_args,
#              dependencies: [conformance_deps, THAT_LIBRARY])
# Its arguments select tests by parts of their names, such as `timers/` and `/poll`.

# These use only what PHP 8.6 has, and also run on its own implementation.
php86_topics = ['connections', 'contexts', 'descriptors', 'modes', 'removals', 'waiting']
added_topics = [
  'buffered_input',
  'client_calls',
  'custom_handles',
  'embedding',
  'fairness',
  'handles',
  'library',
  'memory',
  'next_event',
  'notify',
  'priority',
  'removal_notices',
  'threads',
  'timers',
]
support = files('support/expect.c', 'support/fixture.c', 'support/runner.c', 'support/sockets.c')

conformance_c_args = ['-D_GNU_SOURCE']
conformance_deps = [cmocka_dep, threads_dep]
if host_machine.system() == 'sunos'
  conformance_deps += [cc.find_library('socket'), cc.find_library('nsl')]
endif
if host_machine.system() == 'windows'
  support += files('support/windows.c')
  conformance_deps += cc.find_library('ws2_32')
else
  support += files('support/children.c', 'support/confinement.c', 'support/posix.c')
  php86_topics += ['closed_descriptors', 'files', 'fork', 'interruptions']
  added_topics += [
    'dispositions',
    'exec',
    'fork_with_handles',
    'hang_ups',
    'process_environment',
    'processes',
    'queued_signals',
    'reaped_children',
    'refusals',
    'reopened_fds',
    'signal_handlers',
    'signals',
    'signals_after_fork',
    'signals_and_threads',
    'sleep_timer',
    'sources',
  ]
endif

php86_sources = support
foreach topic : php86_topics
  php86_sources += files(topic + '.c')
endforeach
conformance_sources = php86_sources + files(
  'support/additions.c',
  'support/allocator.c',
  'support/variants.c',
)
foreach topic : added_topics
  conformance_sources += files(topic + '.c')
endforeach

conformance = executable(
  'conformance',
  conformance_sources,
  c_args: conformance_c_args,
  dependencies: [conformance_deps, php_poll_dep],
)
foreach topic : php86_topics + added_topics
  test(topic, conformance, args: topic + '/', suite: 'conformance', timeout: 300)
endforeach

# macOS and OpenBSD notify through a pipe; this runs that code where eventfd exists.
conformance_on_pipes = executable(
  'conformance-on-pipes',
  php_poll_sources,
  cpp_args: php_poll_cpp_args + ['-DPHP_POLL_NO_EVENTFD'],
  dependencies: conformance_deps,
  include_directories: php_poll_private_include,
  link_language: 'c',
  objects: conformance.extract_all_objects(recursive: false),
  build_by_default: false,
)
if host_machine.system() == 'linux'
  foreach topic : ['exec', 'fork_with_handles', 'notify', 'refusals', 'signal_handlers', 'threads']
    test(
      topic + ' on pipes',
      conformance_on_pipes,
      args: topic + '/',
      suite: 'conformance',
      timeout: 300,
    )
  endforeach
endif

# scripts/checks/conformance-on-php links this with PHP's embed library.
static_library(
  'conformance_php86',
  'support/php_engine.c',
  c_args: conformance_c_args,
  dependencies: conformance_deps,
  include_directories: php_poll_include,
  objects: conformance.extract_objects(php86_sources),
  build_by_default: false,
)
