/* SPDX-License-Identifier: BSD-3-Clause */

/* How php-src finds the module when it is built in. Other extensions want php_io_poll_api.h. */

#ifndef PHP_IO_POLL_MODULE_H
#define PHP_IO_POLL_MODULE_H

#include "php.h"

BEGIN_EXTERN_C()
extern zend_module_entry io_poll_module_entry;
END_EXTERN_C()

#define phpext_io_poll_ptr &io_poll_module_entry

#endif
