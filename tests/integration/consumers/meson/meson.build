project('consumer', 'c')

executable('first', 'first.c', dependencies: dependency('php-poll'))
