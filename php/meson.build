php_config = find_program(get_option('php_config'))
php = {}
foreach question : ['includes', 'include-dir', 'extension-dir']
  php += {question: run_command(php_config, '--' + question, check: true).stdout().strip()}
endforeach

# As system headers, PHP's are spared our warnings.
php_args = ['-D_GNU_SOURCE', '-DZEND_ENABLE_STATIC_TSRMLS_CACHE=1']
foreach flag : php['includes'].split()
  php_args += '-isystem' + flag.substring(2)
endforeach

shared_module(
  'io_poll',
  'embedded_library.cpp',
  'io_poll.cpp',
  cpp_args: php_poll_cpp_args + php_args + ['-DCOMPILE_DL_IO_POLL', '-Wno-unused-parameter'],
  dependencies: threads_dep,
  include_directories: php_poll_private_include,
  install: true,
  install_dir: php['extension-dir'],
  link_language: 'c',
  name_prefix: '',
  name_suffix: 'so',
)
install_data('io_poll.stub.php', 'php_io_poll_api.h', install_dir: php['include-dir'] / 'ext/io_poll')
