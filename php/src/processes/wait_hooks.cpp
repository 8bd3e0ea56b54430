#include "php/src/processes/wait_hooks.hpp"

#include "php/src/processes/children.hpp"
#include "php/src/zend/function_hooks.hpp"

#include <optional>
#include <sys/resource.h>
#include <sys/wait.h>

namespace io_poll {
namespace {

struct Field {
    const char *name;
    zend_long value;
};

/// Replaces the by-reference argument `target` with an array of `fields`. Returns that array, or
/// null if `target` is null or its type forbids an array.
zval *assign_fields(zval *target, std::initializer_list<Field> fields) {
    zval *array = target ? zend_try_array_init(target) : nullptr;
    if (array) {
        for (const auto &[name, value] : fields) {
            add_assoc_long(array, name, value);
        }
    }
    return array;
}

void assign_usage(zval *target, const rusage &usage) {
    assign_fields(target, {{"ru_oublock", usage.ru_oublock},
                           {"ru_inblock", usage.ru_inblock},
                           {"ru_msgsnd", usage.ru_msgsnd},
                           {"ru_msgrcv", usage.ru_msgrcv},
                           {"ru_maxrss", usage.ru_maxrss},
                           {"ru_ixrss", usage.ru_ixrss},
                           {"ru_idrss", usage.ru_idrss},
                           {"ru_minflt", usage.ru_minflt},
                           {"ru_majflt", usage.ru_majflt},
                           {"ru_nsignals", usage.ru_nsignals},
                           {"ru_nvcsw", usage.ru_nvcsw},
                           {"ru_nivcsw", usage.ru_nivcsw},
                           {"ru_nswap", usage.ru_nswap},
                           {"ru_utime.tv_usec", usage.ru_utime.tv_usec},
                           {"ru_utime.tv_sec", usage.ru_utime.tv_sec},
                           {"ru_stime.tv_usec", usage.ru_stime.tv_usec},
                           {"ru_stime.tv_sec", usage.ru_stime.tv_sec}});
}

void assign_siginfo(zval *target, pid_t pid, int status) {
    const int signal_code = WCOREDUMP(status) ? CLD_DUMPED : CLD_KILLED;
    zval *array = assign_fields(
        target, {{"signo", SIGCHLD},
                 {"errno", 0},
                 {"code", WIFEXITED(status) ? CLD_EXITED : signal_code},
                 {"status", WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status)}});
    if (array) {
#ifdef si_utime // as in pcntl; waitid() leaves both at 0
        add_assoc_double(array, "utime", 0);
        add_assoc_double(array, "stime", 0);
#endif
        add_assoc_long(array, "pid", pid);
        add_assoc_long(array, "uid", getuid());
    }
}

/// Hooks pcntl_waitpid() if `takes_pid`, and otherwise pcntl_wait(), which selects any child.
template <bool takes_pid>
ZEND_NAMED_FUNCTION(wait_for_child) {
    if (!has_reaped_children()) {
        return call_original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    }
    zend_long selector = -1;
    zend_long flags;
    zval *status_target;
    zval *usage_target = nullptr;
    const zend_result parsed =
        takes_pid
            ? zend_parse_parameters(ZEND_NUM_ARGS(), "lz|lz", &selector, &status_target, &flags,
                                    &usage_target)
            : zend_parse_parameters(ZEND_NUM_ARGS(), "z|lz", &status_target, &flags, &usage_target);
    if (parsed != SUCCESS) {
        RETURN_THROWS();
    }
    int status;
    rusage usage;
    const pid_t pid = php_poll_reaped_take(static_cast<pid_t>(selector), &status, &usage);
    if (!pid) {
        return call_original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    }
    assign_usage(usage_target, usage);
    ZEND_TRY_ASSIGN_REF_LONG(status_target, status);
    RETURN_LONG(pid);
}

/// The `pid` argument of waitpid() that selects the same children as waitid()'s `type` and `id`.
std::optional<pid_t> to_waitpid_selector(zend_long type, pid_t id) {
    if (type == P_ALL) {
        return -1;
    }
    if (type == P_PID && id > 0) {
        return id;
    }
    // waitpid() can select group 1 only as the caller's own group, since -1 selects any child.
    if (type == P_PGID && (id == 0 || id == getpgrp())) {
        return 0;
    }
    return type == P_PGID && id > 1 ? std::optional(-id) : std::nullopt;
}

ZEND_NAMED_FUNCTION(wait_by_id) {
    if (!has_reaped_children()) {
        return call_original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    }
    zend_long type = P_ALL;
    zend_long id = 0;
    bool is_id_null;
    zend_long flags = WEXITED;
    zval *info_target = nullptr;
    zval *usage_target = nullptr;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), PHP_VERSION_ID >= 80500 ? "|ll!zlz" : "|ll!zl",
                              &type, &id, &is_id_null, &info_target, &flags,
                              &usage_target) != SUCCESS) {
        RETURN_THROWS();
    }
    int status;
    rusage usage;
    const auto selector = to_waitpid_selector(type, static_cast<pid_t>(id));
    const auto find_record = flags & WNOWAIT ? php_poll_reaped_peek : php_poll_reaped_take;
    const pid_t pid = selector && (flags & WEXITED) ? find_record(*selector, &status, &usage) : 0;
    if (!pid) {
        return call_original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    }
    assign_usage(usage_target, usage);
    assign_siginfo(info_target, pid, status);
    RETURN_TRUE;
}

} // namespace

void hook_wait_functions() {
    hook_function("pcntl_wait", wait_for_child<false>);
    hook_function("pcntl_waitpid", wait_for_child<true>);
    hook_function("pcntl_waitid", wait_by_id);
}

} // namespace io_poll
