# These need an outer loop, or /proc, on the machine that builds.
if meson.is_cross_build() or host_machine.system() != 'linux'
  subdir_done()
endif

foreach name, package : {'libuv': 'libuv', 'glib': 'glib-2.0'}
  outer_dep = dependency(package, required: false, include_type: 'system')
  if outer_dep.found()
    embedding = executable(
      'embedding-' + name,
      ['embedding.c', 'outer_@0@.c'.format(name)],
      dependencies: [php_poll_dep, cmocka_dep, threads_dep, outer_dep],
    )
    test('inside ' + name, embedding, suite: 'integration', timeout: 120)
  else
    warning('Without @0@, embedding in its loop is not tested'.format(package))
  endif
endforeach

from_cpp = executable('from_cpp', 'consumers/from_cpp.cpp', dependencies: [php_poll_dep, threads_dep])
test('from C++', from_cpp, suite: 'integration')

python = find_program('python3')
if examples.keys() == []
  subdir_done()
endif

foreach name : ['first', 'demo']
  test(name, python, args: [files('example_output.py'), name, examples[name]], suite: 'integration')
endforeach
test(
  'http server',
  python,
  args: [files('http_server.py'), examples['http-server'], examples['prefork-server']],
  suite: 'integration',
  timeout: 300,
)

# Real client libraries. A test whose packages are missing is left out, and
# scripts/checks/sanitizers installs them all.
client_tests = {}
client_deps = [php_poll_dep, cmocka_dep]
if curl_dep.found()
  client = executable('client_curl', 'client_curl.c', dependencies: [client_deps, curl_dep])
  client_tests += {'curl': [client, examples['http-server']]}
  libev_dep = cc.find_library('ev', required: false)
  if libev_dep.found()
    client = executable('curl_on_libev', 'curl_on_libev.c', dependencies: [libev_dep, curl_dep])
    client_tests += {'curl_example': [examples['curl-client'], client, examples['http-server']]}
  endif
endif

cares_dep = dependency('libcares', required: false, include_type: 'system')
if cares_dep.found()
  client = executable('client_cares', 'client_cares.c', dependencies: [client_deps, cares_dep])
  client_tests += {'cares': [client]}
endif

libpq_dep = dependency('libpq', required: false, include_type: 'system')
pg_config = find_program('pg_config', required: false)
if libpq_dep.found() and pg_config.found()
  client = executable('client_libpq', 'client_libpq.c', dependencies: [client_deps, libpq_dep])
  initdb = run_command(pg_config, '--bindir', check: true).stdout().strip() / 'initdb'
  if import('fs').exists(initdb)
    client_tests += {'libpq': [client, initdb]}
  endif
endif

foreach name : ['curl', 'curl_example', 'cares', 'libpq']
  if name in client_tests
    arguments = [files('clients.py'), name, client_tests[name]]
    test(name, python, args: arguments, suite: ['integration', 'clients'], timeout: 300)
  else
    warning('The client test "@0@" is left out, because a package is missing'.format(name))
  endif
endforeach
