/* Stands in for a PHP that declares the RFC's classes itself. */
#include "php.h"

static PHP_MINIT_FUNCTION(has_additions) {
    zend_class_entry entry;
    INIT_NS_CLASS_ENTRY(entry, "Io\\Poll", "TimerHandle", NULL);
    zend_register_internal_class(&entry);
    return SUCCESS;
}

static zend_module_entry has_additions_module_entry = {
    STANDARD_MODULE_HEADER,
    .name = "has_additions",
    .module_startup_func = PHP_MINIT(has_additions),
    .info_func = NULL,
    NO_VERSION_YET,
    STANDARD_MODULE_PROPERTIES,
};

ZEND_GET_MODULE(has_additions)
