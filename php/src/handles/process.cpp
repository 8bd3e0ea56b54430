// Io\Poll\ProcessHandle.
#include "php/src/poll/handle_type.hpp"
#include "php/src/processes/children.hpp"
#include "php/src/processes/proc_hooks.hpp"
#include "php/src/zend/exceptions.hpp"
#include "php/src/zend/native_object.hpp"

namespace io_poll {
namespace {

void throw_not_running(int error_number) {
    zend_argument_value_error(1, "must be the id of a running process: %s", strerror(error_number));
}

struct ProcessHandle : NativeObject<ProcessHandle> {
    ProcessWatch watch;

    /// On a system without process handles (ENOSYS) this succeeds, and Context::add() throws.
    void open(pid_t pid) {
        if (watch.open(pid) || errno == ENOSYS) {
            return;
        }
        if (errno == ESRCH) {
            throw_not_running(errno);
        } else {
            throw_fd_creation_error("process");
        }
    }

    Source get_source() const {
        if (!watch.get_handle()) {
            throw_unsupported_handle();
        }
        return {watch.get_handle()};
    }

    void dispose() { watch.close(); }
};

} // namespace

void bind_process_handle(zend_class_entry *entry) {
    bind_handle<ProcessHandle>(entry, PHP_POLL_PROCESS);
}

} // namespace io_poll

using namespace io_poll;

ZEND_METHOD(Io_Poll_ProcessHandle, __construct) {
    zend_long pid;
    ZEND_PARSE_PARAMETERS_START(1, 1)
    Z_PARAM_LONG(pid)
    ZEND_PARSE_PARAMETERS_END();

    auto &self = ProcessHandle::from(ZEND_THIS);
    if (self.watch.get_pid()) {
        throw_already_constructed(ZEND_THIS);
    } else if (check_positive_int(pid, 1)) {
        self.open(static_cast<pid_t>(pid));
    }
}

ZEND_METHOD(Io_Poll_ProcessHandle, fromProcess) {
    zval *resource;
    ZEND_PARSE_PARAMETERS_START(1, 1)
    Z_PARAM_RESOURCE(resource)
    ZEND_PARSE_PARAMETERS_END();

    if (is_process_reaped(resource)) {
        throw_not_running(ESRCH);
    } else if (const pid_t pid = get_process_pid(resource)) {
        auto &handle = ProcessHandle::create();
        RETVAL_OBJ(handle.get_object());
        handle.open(pid);
    } else {
        zend_argument_type_error(1, "must be an open process resource");
    }
}

ZEND_METHOD(Io_Poll_ProcessHandle, getPid) {
    ZEND_PARSE_PARAMETERS_NONE();
    RETURN_LONG(ProcessHandle::from(ZEND_THIS).watch.get_pid());
}

ZEND_METHOD(Io_Poll_ProcessHandle, getStatus) {
    ZEND_PARSE_PARAMETERS_NONE();
    if (const std::optional<int> status = ProcessHandle::from(ZEND_THIS).watch.get_status()) {
        RETURN_LONG(*status);
    }
}
