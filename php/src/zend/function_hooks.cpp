#include "php/src/zend/function_hooks.hpp"

#include "php_main.h"

#include <utility>

namespace io_poll {
namespace {

/// Process-wide.
struct {
    HashTable original_handlers; ///< by function name
    void (*install_hooks)();
    zend_result (*previous_post_startup)();
} hook_registry;

/// Removes the entries of functions that an earlier request loaded with dl(), so that they are
/// hooked again if this request loads them.
void remove_unloaded_functions() {
    zend_string *name;
    ZEND_HASH_FOREACH_STR_KEY(&hook_registry.original_handlers, name) {
        if (!zend_hash_exists(CG(function_table), name)) {
            zend_hash_del(&hook_registry.original_handlers, name);
        }
    }
    ZEND_HASH_FOREACH_END();
}

ZEND_NAMED_FUNCTION(dl_hook) {
    remove_unloaded_functions();
    call_original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    hook_registry.install_hooks();
}

void install_all_hooks() {
    hook_function("dl", dl_hook);
    hook_registry.install_hooks();
}

/// The SAPI registers dl() only after the modules have started.
zend_result on_post_startup() {
    install_all_hooks();
    return hook_registry.previous_post_startup ? hook_registry.previous_post_startup() : SUCCESS;
}

} // namespace

void start_function_hooks(void (*install_hooks)()) {
    zend_hash_init(&hook_registry.original_handlers, 0, nullptr, nullptr, true);
    hook_registry.install_hooks = install_hooks;
    if (php_get_module_initialized()) {
        install_all_hooks();
    } else {
        hook_registry.previous_post_startup = std::exchange(zend_post_startup_cb, on_post_startup);
    }
}

void stop_function_hooks() {
    zend_string *name;
    void *handler;
    ZEND_HASH_FOREACH_STR_KEY_PTR(&hook_registry.original_handlers, name, handler) {
        if (auto *function = static_cast<zend_internal_function *>(
                zend_hash_find_ptr(CG(function_table), name))) {
            function->handler = reinterpret_cast<zif_handler>(handler);
        }
    }
    ZEND_HASH_FOREACH_END();
    zend_hash_destroy(&hook_registry.original_handlers);
}

zend_function *find_internal_function(const char *name) {
    auto *function = static_cast<zend_function *>(
        zend_hash_str_find_ptr(CG(function_table), name, strlen(name)));
    return function && function->type == ZEND_INTERNAL_FUNCTION ? function : nullptr;
}

void hook_function(const char *name, zif_handler replacement) {
    auto *function = reinterpret_cast<zend_internal_function *>(find_internal_function(name));
    if (function && zend_hash_str_add_ptr(&hook_registry.original_handlers, name, strlen(name),
                                          reinterpret_cast<void *>(function->handler))) {
        function->handler = replacement;
#if PHP_VERSION_ID >= 80400
        // Compiled calls to a frameless variant would bypass the handler.
        function->frameless_function_infos = nullptr;
#endif
    }
}

void call_original(INTERNAL_FUNCTION_PARAMETERS) {
    void *handler =
        zend_hash_find_ptr(&hook_registry.original_handlers, EX(func)->common.function_name);
    reinterpret_cast<zif_handler>(handler)(INTERNAL_FUNCTION_PARAM_PASSTHRU);
}

} // namespace io_poll
