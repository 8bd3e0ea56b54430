// Calls of closures of PHP code that bypass zend_call_function(). docs/php-internals.md lists what
// they assume about the engine.
#pragma once

#include "php/src/zend/zend.hpp"

#include "zend_closures.h"
#include "zend_observer.h"

#include <algorithm>
#include <optional>
#include <span>

namespace io_poll::loop {

/// The members of a call frame that a closure determines. Borrows the closure.
struct UserClosure {
    zend_function *callee;
    /// Between the pointers, or GCC reads both with one load, which store forwarding cannot serve.
    uint32_t call_info;
    void *object_or_scope;

    /// Returns nothing unless `function` is a closure of PHP code that is not deprecated.
    static std::optional<UserClosure> resolve(zval *function) {
        if (Z_TYPE_P(function) != IS_OBJECT || Z_OBJCE_P(function) != zend_ce_closure) {
            return std::nullopt;
        }
        zend_class_entry *scope;
        zend_function *callee;
        zend_object *object;
        Z_OBJ_HT_P(function)->get_closure(Z_OBJ_P(function), &scope, &callee, &object, false);
        if (callee->type != ZEND_USER_FUNCTION || (callee->common.fn_flags & ZEND_ACC_DEPRECATED)) {
            return std::nullopt;
        }
        uint32_t call_info = ZEND_CALL_TOP_FUNCTION | ZEND_CALL_DYNAMIC | ZEND_CALL_CLOSURE;
        call_info |= callee->common.fn_flags & ZEND_ACC_FAKE_CLOSURE ? ZEND_CALL_FAKE_CLOSURE : 0;
        call_info |= object ? ZEND_CALL_HAS_THIS : 0;
        return UserClosure{callee, call_info, object ? static_cast<void *>(object) : scope};
    }

    /// Unlike zend_call_function(), moves `arguments` into the frame, so that the callee can
    /// release them. `result` may be null.
    void call(std::span<zval> arguments, zval *result) const {
        zend_execute_data *frame =
            zend_vm_stack_push_call_frame(call_info, callee, arguments.size(), object_or_scope);
        uint32_t argument_number = 0;
        for (zval &argument : arguments) {
            zval *parameter = ZEND_CALL_ARG(frame, ++argument_number);
            if (ARG_SHOULD_BE_SENT_BY_REF(callee, argument_number)) [[unlikely]] {
                ZVAL_NEW_REF(parameter, &argument);
            } else {
                ZVAL_COPY_VALUE(parameter, &argument);
            }
        }
        zend_init_func_execute_data(frame, &callee->op_array, result);
        execute_frame(frame, callee);
    }

    /// Runs and frees the initialized `frame` of `callee`, which may lose all other references.
    static void execute_frame(zend_execute_data *frame, zend_function *callee) {
        GC_ADDREF(ZEND_CLOSURE_OBJECT(callee)); // ZEND_CALL_CLOSURE makes the frame release it.
        const uint32_t jit_trace_number = EG(jit_trace_num);
        ZEND_OBSERVER_FCALL_BEGIN(frame);
        zend_execute_ex(frame);
        EG(jit_trace_num) = jit_trace_number;
        zend_vm_stack_free_call_frame(frame);
    }
};

/// A repeatable call of a closure with one resource as its argument, and no result. It computes
/// once what zend_init_func_execute_data() computes for each call. Borrows the closure.
class PreparedCall {
public:
    /// As UserClosure::resolve(), but also returns nothing for a by-reference first parameter.
    static std::optional<PreparedCall> prepare(zval *function) {
        const std::optional<UserClosure> closure = UserClosure::resolve(function);
        if (!closure || ARG_SHOULD_BE_SENT_BY_REF(closure->callee, 1)) {
            return std::nullopt;
        }
        return PreparedCall(*closure);
    }

    /// The frame has its own references to the closure and to `resource`, and the closure may
    /// destroy this object.
    void invoke(zend_resource *resource) const {
        GC_ADDREF(resource);
        if constexpr (!is_frame_setup_known) {
            zval argument;
            ZVAL_RES(&argument, resource);
            closure_.call({&argument, 1}, nullptr);
            return;
        }
        zend_function *callee = closure_.callee;
        zend_execute_data *frame = zend_vm_stack_push_call_frame_ex(frame_size_, call_info_, callee,
                                                                    1, closure_.object_or_scope);
        frame->opline = first_opline_;
        frame->call = nullptr;
        frame->return_value = nullptr;
        frame->run_time_cache = static_cast<void **>(RUN_TIME_CACHE(&callee->op_array));
        for (zval &variable : std::span(ZEND_CALL_VAR_NUM(frame, 0), variable_count_)) {
            ZVAL_UNDEF(&variable);
        }
        ZVAL_RES(ZEND_CALL_VAR(frame, argument_offset_), resource);
        frame->prev_execute_data = EG(current_execute_data);
        EG(current_execute_data) = frame;
        UserClosure::execute_frame(frame, callee);
    }

private:
    /// invoke() equals zend_init_func_execute_data() in these versions. Compare them before raising
    /// the limit.
    static constexpr bool is_frame_setup_known = PHP_VERSION_ID < 80700;

    explicit PreparedCall(const UserClosure &closure)
        : closure_(closure), first_opline_(closure.callee->op_array.opcodes),
          call_info_(closure.call_info), frame_size_(zend_vm_calc_used_stack(1, closure.callee)),
          variable_count_(closure.callee->op_array.last_var) {
        zend_op_array &code = closure.callee->op_array;
        zend_init_func_run_time_cache(&code);
        if (code.num_args == 0) {
            // An undeclared or variadic argument follows the variables and the temporaries.
            argument_offset_ = EX_NUM_TO_VAR(variable_count_ + code.T);
            call_info_ |= ZEND_CALL_FREE_EXTRA_ARGS;
        } else if (!(code.fn_flags & ZEND_ACC_HAS_TYPE_HINTS)) {
            ++first_opline_; // The parameter's RECV opcode has nothing to check.
        }
    }

    UserClosure closure_;
    const zend_op *first_opline_;
    uint32_t call_info_;
    uint32_t frame_size_;
    uint32_t variable_count_;
    uint32_t argument_offset_ = EX_NUM_TO_VAR(0);
};

} // namespace io_poll::loop
