#include "php/src/classes.hpp"

#include "php/src/handles/handles.hpp"
#include "php/src/poll/context.hpp"
#include "php/src/time/duration.hpp"
#include "php/src/zend/exceptions.hpp"

#include "php/io_poll_arginfo.h"

#include "php_main.h"

#include <string_view>

namespace io_poll {
namespace {

using namespace std::string_view_literals;

/// `key` is the name in lower case.
zval *find_class(std::string_view key) {
    return zend_hash_str_find(CG(class_table), key.data(), key.size());
}

/// Prefers the engine's class (PHP 8.6 and later), which other extensions may already refer to.
zend_class_entry *get_or_register(const char *key, auto register_ours, auto... parents) {
    const zval *existing = find_class(key);
    return existing ? Z_CE_P(existing) : register_ours(parents...);
}

/// The class table keys of the engine's classes that the extension replaces, each after a NUL byte.
/// A class under such a key is hidden from scripts.
constexpr std::string_view hidden_keys[] = {"\0io\\poll\\backend"sv, "\0io\\poll\\event"sv,
                                            "\0io\\poll\\watcher"sv, "\0io\\poll\\context"sv,
                                            "\0streampollhandle"sv};

/// Unlike substr(), needs no C++ runtime.
std::string_view get_visible_key(std::string_view hidden_key) {
    hidden_key.remove_prefix(1);
    return hidden_key;
}

/// Gives the class at `key`, if any, the key `new_key`. The class stays at its index in the class
/// table, which shutdown relies on.
void rename_class(std::string_view key, std::string_view new_key) {
    zval *existing = find_class(key);
    if (!existing) {
        return;
    }
    // A request that looked the class up before dl() has cached it by name.
    if (const zend_string *class_name = Z_CE_P(existing)->name; ZSTR_HAS_CE_CACHE(class_name)) {
        ZSTR_SET_CE_CACHE(class_name, nullptr);
    }
    zend_string *name = zend_string_init(new_key.data(), new_key.size(), true);
    GC_MAKE_PERSISTENT_LOCAL(name);
    // After startup, as in dl(), an interned string is freed with the request.
    if (!php_get_module_initialized()) {
        name = zend_new_interned_string(name);
    }
    static_assert(offsetof(Bucket, val) == 0);
    zend_hash_set_bucket_key(CG(class_table), reinterpret_cast<Bucket *>(existing), name);
    zend_string_release(name);
}

#if PHP_VERSION_ID < 80600
int reject_user_class(zend_class_entry *, zend_class_entry *implementor) {
    if (implementor->type == ZEND_USER_CLASS && !(implementor->ce_flags & ZEND_ACC_INTERFACE)) {
        zend_error_noreturn(E_ERROR, "Io\\Poll\\Handle cannot be implemented by user classes");
    }
    return SUCCESS;
}
#endif

void register_time() {
    exceptions.time = get_or_register("time\\timeexception", register_class_Time_TimeException,
                                      zend_ce_exception);
    duration_class = get_or_register("time\\duration", [] {
        zend_class_entry *entry = register_class_Time_Duration();
        bind_duration(entry);
        return entry;
    });
}

void register_exceptions() {
    zend_class_entry *io =
        get_or_register("io\\ioexception", register_class_Io_IoException, zend_ce_exception);
    zend_class_entry *poll =
        get_or_register("io\\poll\\pollexception", register_class_Io_Poll_PollException, io);
    zend_class_entry *failed =
        get_or_register("io\\poll\\failedpolloperationexception",
                        register_class_Io_Poll_FailedPollOperationException, poll);
    exceptions.poll = poll;
    exceptions.failed_initialization =
        get_or_register("io\\poll\\failedcontextinitializationexception",
                        register_class_Io_Poll_FailedContextInitializationException, failed);
    exceptions.failed_add =
        get_or_register("io\\poll\\failedhandleaddexception",
                        register_class_Io_Poll_FailedHandleAddException, failed);
    exceptions.failed_modification =
        get_or_register("io\\poll\\failedwatchermodificationexception",
                        register_class_Io_Poll_FailedWatcherModificationException, failed);
    exceptions.failed_wait =
        get_or_register("io\\poll\\failedpollwaitexception",
                        register_class_Io_Poll_FailedPollWaitException, failed);
    exceptions.backend_unavailable =
        get_or_register("io\\poll\\backendunavailableexception",
                        register_class_Io_Poll_BackendUnavailableException, poll);
    exceptions.inactive_watcher =
        get_or_register("io\\poll\\inactivewatcherexception",
                        register_class_Io_Poll_InactiveWatcherException, poll);
    exceptions.already_watched =
        get_or_register("io\\poll\\handlealreadywatchedexception",
                        register_class_Io_Poll_HandleAlreadyWatchedException, poll);
    exceptions.invalid_handle = get_or_register(
        "io\\poll\\invalidhandleexception", register_class_Io_Poll_InvalidHandleException, poll);
}

void register_handles() {
    zend_class_entry *handle = get_or_register("io\\poll\\handle", [] {
        zend_class_entry *entry = register_class_Io_Poll_Handle();
#if PHP_VERSION_ID < 80600
        entry->interface_gets_implemented = reject_user_class;
#endif
        return entry;
    });
    zend_class_entry *weak = register_class_Io_Poll_WeakHandle(handle);
    handle_interface = handle;
    weak_handle_interface = weak;

    bind_timer_handle(register_class_Io_Poll_TimerHandle(handle));
    bind_signal_handle(register_class_Io_Poll_SignalHandle(handle));
    bind_process_handle(register_class_Io_Poll_ProcessHandle(handle));
    bind_notify_handle(register_class_Io_Poll_NotifyHandle(handle));
    bind_context_handle(register_class_Io_Poll_ContextHandle(handle));
    bind_stream_handles(register_class_StreamPollHandle(handle),
                        register_class_StreamPollWeakHandle(weak));
    bind_socket_handles(register_class_SocketPollHandle(handle),
                        register_class_SocketPollWeakHandle(weak));
}

} // namespace

std::expected<void, const char *> register_classes() {
    if (find_class("io\\poll\\timerhandle")) {
        return std::unexpected("this PHP has Io\\Poll's additions itself");
    }
    register_time();
    if (!has_duration_layout(duration_class)) {
        return std::unexpected("this PHP's Time\\Duration has unexpected properties");
    }
    for (const std::string_view hidden_key : hidden_keys) {
        rename_class(get_visible_key(hidden_key), hidden_key);
        if (find_class(get_visible_key(hidden_key))) {
            return std::unexpected("this PHP's Io\\Poll classes cannot be replaced");
        }
    }
    start_handle_types();
    register_exceptions();
    backend_class = register_class_Io_Poll_Backend();
    event_class = register_class_Io_Poll_Event();
    Watcher::bind(register_class_Io_Poll_Watcher());
    Context::bind(register_class_Io_Poll_Context());
    register_handles();
    return {};
}

void restore_engine_classes() {
    for (const std::string_view hidden_key : hidden_keys) {
        rename_class(hidden_key, get_visible_key(hidden_key));
    }
}

} // namespace io_poll
