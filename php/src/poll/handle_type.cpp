#include "php/src/poll/handle_type.hpp"

#include "php/src/poll/engine_handle.hpp"
#include "php/src/zend/exceptions.hpp"

namespace io_poll {
namespace {

/// HandleType by class entry. Process-wide.
HashTable handle_types;

constexpr HandleType engine_type = {0, get_engine_source};

} // namespace

void start_handle_types() {
    const auto free_type = [](zval *type) { pefree(Z_PTR_P(type), true); };
    zend_hash_init(&handle_types, 32, nullptr, free_type, true);
}

void stop_handle_types() {
    zend_hash_destroy(&handle_types);
}

void register_handle_type(const zend_class_entry *entry, const HandleType &type) {
    HandleType copy = type;
    zend_hash_index_update_mem(&handle_types, get_address_key(entry), &copy, sizeof copy);
}

const HandleType &get_handle_type(const zend_object *handle) {
    for (const zend_class_entry *entry = handle->ce; entry; entry = entry->parent) {
        if (const void *type = zend_hash_index_find_ptr(&handle_types, get_address_key(entry))) {
            return *static_cast<const HandleType *>(type);
        }
    }
    return engine_type;
}

void throw_unsupported_handle() {
    zend_throw_exception(exceptions.failed_add, "This backend has no source for the handle",
                         PHP_POLL_ERR_NOSUPPORT);
}

} // namespace io_poll
