// One invocation of a PHP callable.
#pragma once

#include "php/src/zend/zend.hpp"

#include <span>
#include <string_view>

namespace io_poll::loop {

/// Owns a callable while it runs. The cycle collector cannot see a suspended fiber's C stack, so a
/// Call that may be suspended is a member of a traced object.
struct Call {
    zval function = {};
    /// If defined, an array that invoke() unpacks as `...` does.
    zval packed_arguments = {};

    /// Calls `function` with `packed_arguments` if defined, and otherwise with `arguments`. Takes
    /// ownership of `arguments`, and reads them before any PHP code runs. Returns true if the
    /// callable returned a value other than null.
    bool invoke(std::span<zval> arguments);

    /// Releases both members, which can run destructors.
    void reset();

    void trace(zend_get_gc_buffer *buffer) {
        zend_get_gc_buffer_add_zval(buffer, &function);
        zend_get_gc_buffer_add_zval(buffer, &packed_arguments);
    }
};

/// Makes `value` undefined, then releases its former content, which can run a destructor.
inline void reset_value(zval &value) {
    zval released = value;
    ZVAL_UNDEF(&value);
    i_zval_ptr_dtor(&released);
}

/// Moves `values` into a new list.
zend_array *pack_values(std::span<zval> values);

/// Clears the pending exception and returns a reference to it. Returns null if there is none, or
/// if it is the engine's unwinding for exit() or for a destroyed fiber, which must propagate.
zend_object *catch_exception();

/// Calls the method `lowercase_name` of `object`, whatever its visibility, and discards the result.
void call_method(zend_object *object, std::string_view lowercase_name,
                 std::span<zval> arguments = {});

} // namespace io_poll::loop
