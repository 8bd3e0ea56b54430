#include "php/src/signals/pcntl.hpp"

#include "php/src/zend/function_hooks.hpp"

#include <dlfcn.h>
#include <span>

namespace io_poll {
namespace {

/// Calls `handler` in a frame of `function`. zend_call_function() would return at once while an
/// exception is pending, and would run asynchronous PHP handlers afterwards.
zval call_handler(zif_handler handler, zend_function *function, std::span<const zval> arguments) {
    zend_execute_data *call =
        zend_vm_stack_push_call_frame(ZEND_CALL_TOP_FUNCTION, function, arguments.size(), nullptr);
    for (size_t index = 0; index < arguments.size(); ++index) {
        ZVAL_COPY_VALUE(ZEND_CALL_ARG(call, index + 1), &arguments[index]);
    }
    zval result;
    ZVAL_NULL(&result);
    call->prev_execute_data = EG(current_execute_data);
    EG(current_execute_data) = call;
    handler(call, &result);
    EG(current_execute_data) = call->prev_execute_data;
    zend_vm_stack_free_call_frame(call);
    return result;
}

/// Returns true if pcntl_signal_get_handler() reads `table`, or is disabled.
bool is_read_by_pcntl(HashTable *table) {
    zend_function *getter = find_internal_function("pcntl_signal_get_handler");
    if (!getter) {
        return true;
    }
    // pcntl never has an entry for SIGKILL, and returns SIG_DFL for a missing entry.
    zval probe;
    ZVAL_LONG(&probe, SIGKILL);
    if (!zend_hash_index_add(table, SIGKILL, &probe)) {
        return false;
    }
    const zval result = call_handler(getter->internal_function.handler, getter, {&probe, 1});
    zend_hash_index_del(table, SIGKILL);
    return Z_TYPE(result) == IS_LONG && Z_LVAL(result) == SIGKILL;
}

/// Returns the base address of the executable or shared object that contains `function`, or null
/// in a static executable.
void *get_object_base(auto *function) {
    Dl_info info;
    return dladdr(reinterpret_cast<void *>(function), &info) ? info.dli_fbase : nullptr;
}

} // namespace

zend_module_entry *find_pcntl_module() {
    return static_cast<zend_module_entry *>(
        zend_hash_str_find_ptr(&module_registry, ZEND_STRL("pcntl")));
}

TickFunction *find_pcntl_tick_function() {
    const zend_module_entry *pcntl = find_pcntl_module();
    // A built-in pcntl shares its object with the entry for register_tick_function(), but registers
    // its own first. The function pointer is the first member of an entry.
    for (zend_llist_element *entry = PG(tick_functions).head; pcntl && entry; entry = entry->next) {
        auto *function = reinterpret_cast<TickFunction *>(entry->data);
        if (get_object_base(*function) == get_object_base(pcntl->request_startup_func)) {
            return function;
        }
    }
    return nullptr;
}

bool has_async_handlers() {
    zend_function *getter = find_internal_function("pcntl_async_signals");
    if (!getter) {
        return false;
    }
    const zval result = call_handler(getter->internal_function.handler, getter, {});
    return Z_TYPE(result) == IS_TRUE;
}

bool is_queue_discarded_on_exception() {
    // The running PHP can be another patch release than the one in the headers.
    const zend_long version = Z_LVAL_P(zend_get_constant_str(ZEND_STRL("PHP_VERSION_ID")));
    return version < 80427 || (version >= 80500 && version < 80512);
}

void call_original_pcntl_signal(int signo, const zval &handler, bool restart_syscalls) {
    zval arguments[] = {{}, handler, {}};
    ZVAL_LONG(&arguments[0], signo);
    ZVAL_BOOL(&arguments[2], restart_syscalls);
    call_handler(call_original, find_internal_function("pcntl_signal"), arguments);
}

HashTable *find_pcntl_handler_table() {
    const zend_module_entry *pcntl = find_pcntl_module();
    if (pcntl->globals_size < sizeof(HashTable)) {
        return nullptr;
    }
#ifdef ZTS
    auto *table = static_cast<HashTable *>(ts_resource(*pcntl->globals_id_ptr));
#else
    auto *table = static_cast<HashTable *>(pcntl->globals_ptr);
#endif
    const bool is_zval_table = GC_TYPE(table) == IS_ARRAY && table->pDestructor == ZVAL_PTR_DTOR;
    return is_zval_table && is_read_by_pcntl(table) ? table : nullptr;
}

} // namespace io_poll
