# The examples use sockets, signals and threads as Linux, the BSDs and illumos have them.
examples = {}
if meson.is_subproject() or host_machine.system() in ['windows', 'darwin']
  subdir_done()
endif

http_protocol = static_library('http_protocol', 'http/protocol.c', c_args: '-D_GNU_SOURCE')
http_protocol_dep = declare_dependency(include_directories: 'http', link_with: http_protocol)

examples = {
  'first': executable('first', 'first.c', dependencies: php_poll_dep),
  'demo': executable('demo', 'demo.c', dependencies: [php_poll_dep, threads_dep]),
}

server_sources = files('http/clients.c', 'http/server.c', 'http/supervisor.c', 'http/worker.c')
foreach name, main : {'http-server': 'http/main.c', 'prefork-server': 'http/prefork.c'}
  server_deps = [php_poll_dep, threads_dep, http_protocol_dep]
  examples += {name: executable(name, main, server_sources, dependencies: server_deps)}
endforeach

# pkg-config would give a cross build the libcurl of the build machine.
if not meson.is_cross_build()
  curl_dep = dependency('libcurl', method: 'pkg-config', required: false, include_type: 'system')
  if curl_dep.found()
    examples += {'curl-client': executable('curl-client', 'curl.c', dependencies: [php_poll_dep, curl_dep])}
  endif
endif
