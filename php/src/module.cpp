// The module entry, and the order in which the features start and shut down.
#include "php/src/classes.hpp"
#include "php/src/loop/feature.hpp"
#include "php/src/poll/handle_type.hpp"
#include "php/src/poll/request_state.hpp"
#include "php/src/processes/feature.hpp"
#include "php/src/signals/feature.hpp"
#include "php/src/streams/feature.hpp"
#include "php/src/zend/deferred_release.hpp"
#include "php/src/zend/function_hooks.hpp"

#include "php/php_io_poll.h"

#include "ext/standard/info.h"

namespace io_poll {
namespace {

void update_thread_cache() {
#if defined(ZTS) && defined(COMPILE_DL_IO_POLL)
    ZEND_TSRMLS_CACHE_UPDATE();
#endif
}

/// False if start_module() failed.
bool is_module_started = false;

void install_feature_hooks() {
    install_stream_hooks();
    install_signal_hooks();
    install_process_hooks();
}

zend_result start_module(INIT_FUNC_ARGS) {
    update_thread_cache();
    if (const auto registered = register_classes(); !registered) {
        zend_error(E_CORE_WARNING, "io_poll: %s; remove extension=io_poll from its configuration",
                   registered.error());
        return FAILURE;
    }
    register_loop_classes();
    start_streams(module_number);
    start_signals();
    start_function_hooks(install_feature_hooks);
    is_module_started = true;
    return SUCCESS;
}

zend_result stop_module(SHUTDOWN_FUNC_ARGS) {
    if (is_module_started) {
        stop_function_hooks();
        stop_signals();
        stop_streams();
        stop_handle_types();
    }
    // Loaded by dl(), the extension is unloaded after the request, and more requests can follow.
    if (type == MODULE_TEMPORARY) {
        restore_engine_classes();
    }
    return SUCCESS;
}

zend_result start_request(INIT_FUNC_ARGS) {
    update_thread_cache();
    return SUCCESS;
}

/// Runs before pcntl's request shutdown. Session handlers can still poll afterwards.
zend_result stop_request(SHUTDOWN_FUNC_ARGS) {
    const DeferredReleaseGuard release_guard;
    shut_down_signal_request();
    shut_down_stream_request();
    shut_down_process_request();
    return SUCCESS;
}

/// No PHP code runs after this, so it also resets state that was created during shutdown.
zend_result finish_request() {
    reset_signal_state();
    reset_stream_state();
    reset_process_state();
    reset_poll_state();
    reset_deferred_releases();
    return SUCCESS;
}

void describe_module(zend_module_entry *) {
    php_poll_ctx *probe = php_poll_create(PHP_POLL_BACKEND_AUTO, 0);
    php_info_print_table_start();
    php_info_print_table_row(2, "Version", php_poll_version());
    php_info_print_table_row(2, "Default backend", php_poll_backend_name(probe));
    php_info_print_table_end();
    php_poll_destroy(probe);
}

// pcntl must start before us, so that it ends a request after us and we wrap its interrupt hook.
const zend_module_dep dependencies[] = {ZEND_MOD_REQUIRED("standard") ZEND_MOD_REQUIRED("date")
                                            ZEND_MOD_OPTIONAL("pcntl"){}};

} // namespace
} // namespace io_poll

// PHP 8.7's macros use designated initializers and earlier ones are positional, so the entry is
// filled by assignment.
constinit zend_module_entry io_poll_module_entry = [] {
    zend_module_entry entry = {};
    entry.size = sizeof entry;
    entry.zend_api = ZEND_MODULE_API_NO;
    entry.zend_debug = ZEND_DEBUG;
    entry.zts = USING_ZTS;
    entry.build_id = ZEND_MODULE_BUILD_ID;
    entry.deps = io_poll::dependencies;
    entry.name = "io_poll";
    entry.version = PHP_POLL_VERSION;
    entry.module_startup_func = io_poll::start_module;
    entry.module_shutdown_func = io_poll::stop_module;
    entry.request_startup_func = io_poll::start_request;
    entry.request_shutdown_func = io_poll::stop_request;
    entry.post_deactivate_func = io_poll::finish_request;
    entry.info_func = io_poll::describe_module;
    return entry;
}();

#ifdef COMPILE_DL_IO_POLL
#ifdef ZTS
ZEND_TSRMLS_CACHE_DEFINE()
#endif
ZEND_GET_MODULE(io_poll)
#endif
