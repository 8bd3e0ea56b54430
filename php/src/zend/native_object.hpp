// Binds a C++ type to a PHP class.
#pragma once

#include "php/src/zend/zend.hpp"

#include <new>

namespace io_poll {

/// A new `block` of PHP's allocator still starts with the address of the next free one. Watchers
/// are freed in the order of their events, so the hardware cannot predict that address.
inline void prefetch_next_block(const void *block, size_t size) {
    uintptr_t address;
    memcpy(&address, block, sizeof address);
    __builtin_prefetch(reinterpret_cast<void *>(address), 1);
    __builtin_prefetch(reinterpret_cast<void *>(address + size - 1), 1);
}

/// CRTP base of an object's native state, which is allocated directly before its zend_object.
///
/// The optional `T::dispose()` releases the object's references. The cycle collector and request
/// shutdown dispose of objects in any order, even referenced ones, and free the memory afterwards.
/// The optional `T::trace()` reports those references to the cycle collector.
/// A class that scripts can extend declares `T::is_extensible`, and must have `T::trace()`.
template <typename T>
class NativeObject {
public:
    static inline zend_class_entry *class_entry = nullptr;

    static void bind(zend_class_entry *entry) {
        class_entry = entry;
        entry->create_object = allocate;
        handlers_ = std_object_handlers;
        handlers_.offset = get_offset();
        handlers_.clone_obj = nullptr;
        if constexpr (requires(T state) { state.dispose(); }) {
            handlers_.free_obj = free_object;
        }
        if constexpr (is_traced()) {
            handlers_.get_gc = get_gc;
        }
    }

    static zend_object_handlers &get_handlers() { return handlers_; }

    /// Returns a new object with a reference count of 1.
    static T &create() { return from(allocate(class_entry)); }

    static T &from(zend_object *object) {
        return *reinterpret_cast<T *>(reinterpret_cast<char *>(object) - get_offset());
    }

    static T &from(zval *value) { return from(Z_OBJ_P(value)); }

    zend_object *get_object() {
        return reinterpret_cast<zend_object *>(reinterpret_cast<char *>(static_cast<T *>(this)) +
                                               get_offset());
    }

private:
    static inline zend_object_handlers handlers_;

    static constexpr int get_offset() { return ZEND_MM_ALIGNED_SIZE(sizeof(T)); }

    static constexpr bool is_traced() {
        return requires(T state, zend_get_gc_buffer *buffer) { state.trace(buffer); };
    }

    static constexpr bool has_properties() {
        return requires { T::is_extensible; };
    }

    static zend_object *allocate(zend_class_entry *entry) {
        constexpr size_t base_size = get_offset() + offsetof(zend_object, properties_table);
        const size_t properties_size =
            has_properties() ? sizeof(zval) + zend_object_properties_size(entry) : 0;
        // A constant size selects the allocator's bin at compile time.
        void *block = properties_size ? emalloc(base_size + properties_size) : emalloc(base_size);
        prefetch_next_block(block, base_size);
        zend_object *object = (new (block) T{})->get_object();
        zend_object_std_init(object, entry);
        if (properties_size) {
            object_properties_init(object, entry);
        }
        object->handlers = &handlers_;
        return object;
    }

    static void free_object(zend_object *object) {
        // Clears WeakReferences first, so that no destructor run by dispose() can reach `object`.
        zend_object_std_dtor(object);
        from(object).dispose();
    }

    static HashTable *get_gc(zend_object *object, zval **table, int *count) {
        zend_get_gc_buffer *buffer = zend_get_gc_buffer_create();
        from(object).trace(buffer);
        // If `properties` exists, it refers to the declared properties too.
        if (has_properties() && !object->properties) {
            for (int index = 0; index < object->ce->default_properties_count; ++index) {
                zend_get_gc_buffer_add_zval(buffer, OBJ_PROP_NUM(object, index));
            }
        }
        zend_get_gc_buffer_use(buffer, table, count);
        return has_properties() ? object->properties : nullptr;
    }
};

/// Reports `object` to the cycle collector. Ignores null.
inline void trace_object(zend_get_gc_buffer *buffer, zend_object *object) {
    if (object) {
        zend_get_gc_buffer_add_obj(buffer, object);
    }
}

} // namespace io_poll
