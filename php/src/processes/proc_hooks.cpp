#include "php/src/processes/proc_hooks.hpp"

#include "php/src/zend/function_hooks.hpp"
extern "C" {
#include "ext/standard/proc_open.h"
}

#include <sys/wait.h>
#include <type_traits>
#include <utility>

namespace io_poll {
namespace {

// `child` is the only member of the resource that is used. PHP installs the header that declares
// it, so the layout is that of the PHP being built for.
static_assert(std::is_same_v<decltype(php_process_handle::child), pid_t>);

/// Replaces `child` in the resource once PHP must not wait for that pid or signal it. No process
/// has this pid, so waitpid() fails with ECHILD and kill() with ESRCH.
constexpr pid_t detached_pid = INT_MAX;

struct ProcessResourcesState {
    ChildTable by_resource_id;
    int resource_type = 0; // taken from the first result of proc_open()
    dtor_func_t next_list_destructor = nullptr;
};

ZEND_TLS ProcessResourcesState resources;

php_process_handle *get_open_process(const zend_resource *resource) {
    const int type =
        resources.resource_type ? resources.resource_type : zend_fetch_list_dtor_id("process");
    return resource->type == type ? static_cast<php_process_handle *>(resource->ptr) : nullptr;
}

bool is_open_process(const zval *value) {
    return value && Z_TYPE_P(value) == IS_RESOURCE && get_open_process(Z_RES_P(value));
}

Child *find_child(const zval *value) {
    return is_open_process(value) ? resources.by_resource_id.find(Z_RES_HANDLE_P(value)) : nullptr;
}

void detach_process(const zend_resource *resource) {
    if (php_process_handle *process = get_open_process(resource)) {
        process->child = detached_pid;
    }
}

/// Returns the Child behind the first argument of the running call, or null. If the status of that
/// child is known, the resource is detached first.
Child *prepare_argument(zend_execute_data *execute_data) {
    const zval *value = get_argument(execute_data, 1);
    Child *child = find_child(value);
    if (child && child->get_status()) {
        detach_process(Z_RES_P(value));
    }
    return child;
}

/// The destructor of EG(regular_list), which runs when a resource's last reference is released.
void destroy_list_entry(zval *entry) {
    const auto id = static_cast<zend_ulong>(Z_RES_HANDLE_P(entry));
    if (Child *child = resources.by_resource_id.find(id)) {
        if (child->release_resource()) {
            detach_process(Z_RES_P(entry));
        }
        resources.by_resource_id.erase(id);
    }
    resources.next_list_destructor(entry);
}

ZEND_NAMED_FUNCTION(close_process) {
    Child *child = prepare_argument(execute_data);
    call_original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    // The argument keeps `child` alive. From PHP 8.4.29 on, the call may refuse to close it.
    if (!child || is_open_process(get_argument(execute_data, 1))) {
        return;
    }
    child->set_reaped(child->get_status());
    if (const std::optional<int> status = child->get_status()) {
        child->erase_record();
        RETURN_LONG(WIFEXITED(*status) ? WEXITSTATUS(*status) : *status);
    }
}

ZEND_NAMED_FUNCTION(terminate_process) {
    prepare_argument(execute_data);
    call_original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
}

/// The wait status in a `result` of proc_get_status(), if that call reaped the child.
std::optional<int> parse_status_array(const HashTable *result) {
    const auto get_field = [result](const char *name) {
        zval *field = zend_hash_str_find(result, name, strlen(name));
        return field ? static_cast<int>(zval_get_long(field)) : -1;
    };
    if (const int exit_code = get_field("exitcode"); exit_code >= 0) {
        return exit_code << 8;
    }
    const int signo = get_field("termsig");
    return signo > 0 ? std::optional(signo) : std::nullopt;
}

void fill_status_array(zval *result, pid_t pid, int status) {
    add_assoc_long(result, "pid", pid);
    if (zend_hash_str_exists(Z_ARRVAL_P(result), ZEND_STRL("cached"))) {
        add_assoc_bool(result, "cached", WIFEXITED(status));
    }
    add_assoc_bool(result, "signaled", WIFSIGNALED(status));
    add_assoc_long(result, "exitcode", WIFEXITED(status) ? WEXITSTATUS(status) : -1);
    add_assoc_long(result, "termsig", WIFSIGNALED(status) ? WTERMSIG(status) : 0);
}

/// proc_get_status() reaps a child that has exited, so its status is passed on to the watches.
ZEND_NAMED_FUNCTION(get_process_status) {
    Child *child = prepare_argument(execute_data);
    const bool needs_status = child && child->is_watched() && !child->get_status();
    int probed_status = 0; // unlike the result array, it has the core dump flag
    const bool has_exited =
        needs_status && php_poll_process_exit_probe(child->pid, -1, &probed_status) > 0;
    call_original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    if (!child || Z_TYPE_P(return_value) != IS_ARRAY) {
        return;
    }
    if (const std::optional<int> status = child->get_status()) {
        child->erase_record();
        fill_status_array(return_value, child->pid, *status);
    } else if (const std::optional<int> parsed = parse_status_array(Z_ARRVAL_P(return_value))) {
        const int reaped_status = has_exited ? probed_status : *parsed;
        child->set_reaped(needs_status ? std::optional(reaped_status) : std::nullopt);
    }
}

} // namespace

pid_t get_process_pid(const zval *value) {
    if (const Child *child = find_child(value)) {
        return child->pid;
    }
    return is_open_process(value) ? get_open_process(Z_RES_P(value))->child : 0;
}

bool is_process_reaped(const zval *value) {
    Child *child = find_child(value);
    return child && child->is_reaped();
}

void register_proc_open_child(const zval *return_value) {
    if (!is_open_process(return_value)) {
        return;
    }
    if (!resources.resource_type) {
        resources.resource_type = Z_RES_TYPE_P(return_value);
        resources.next_list_destructor =
            std::exchange(EG(regular_list).pDestructor, destroy_list_entry);
    }
    Child &child = register_child(get_process_pid(return_value), Child::Owner::resource);
    resources.by_resource_id.insert(Z_RES_HANDLE_P(return_value), child);
}

void hook_proc_functions() {
    hook_function("proc_close", close_process);
    hook_function("proc_terminate", terminate_process);
    hook_function("proc_get_status", get_process_status);
}

void detach_reaped_processes() {
    resources.by_resource_id.for_each([](zend_ulong id, Child &child) {
        if (child.get_status()) {
            detach_process(Z_RES_P(zend_hash_index_find(&EG(regular_list), id)));
        }
    });
}

void reset_process_resources() {
    resources.by_resource_id.clear();
    resources = {};
}

} // namespace io_poll
