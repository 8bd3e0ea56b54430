/* SPDX-License-Identifier: BSD-3-Clause */

/* PHP 8.6's command line, taken from its embed library. That library calls the poller through its
 * PLT, so whichever poller is linked ahead of it gets the calls. */

#include "php.h"

#include "sapi/cli/cli.h"

int main(int argc, char *argv[]) {
    return do_php_cli(argc, argv);
}
