/* SPDX-License-Identifier: BSD-3-Clause */

/* The io_poll extension's API for other extensions.
 *
 * Name io_poll in your module's dependencies, with ZEND_MOD_REQUIRED or ZEND_MOD_OPTIONAL, and call
 * php_io_poll_find_api() in MINIT. There is nothing to link. A php_poll_handle from this table
 * belongs to io_poll's own copy of libphp_poll, so give it only to this table's functions.
 *
 * Call the functions on the thread of the request, unless they say otherwise. */

#ifndef PHP_IO_POLL_API_H
#define PHP_IO_POLL_API_H

#include "php.h"

#include <dlfcn.h>

/* Later versions only add members at the end of the table. */
#define PHP_IO_POLL_API_VERSION 1

BEGIN_EXTERN_C()

struct php_poll_handle;

typedef struct php_io_poll_api {
    unsigned version;

    /* Makes `entry` an Io\Poll\Handle, or an Io\Poll\WeakHandle if `weak`. Call it in MINIT.
     * Context::add() calls `get_handle` for the object's descriptor handle, which it borrows, and
     * throws InvalidHandleException for NULL. */
    void (*register_handle_class)(zend_class_entry *entry, bool weak,
                                  struct php_poll_handle *(*get_handle)(zend_object *object));

    /* The stream's one StreamPollWeakHandle, borrowed from the stream. Its getStream() returns null
     * until somebody has asked for it with `expose`. Do not call it from the stream_opener of the
     * stream: PHP then overwrites stream->wrapper, through which the close is observed. */
    zend_object *(*stream_weak_handle)(php_stream *stream, bool expose);

    /* A new reference to the handle behind an Io\Poll\Handle object. NULL for any other object, a
     * TimerHandle, or one that Context::add() would refuse, in which case it may have thrown. */
    struct php_poll_handle *(*object_handle)(zend_object *object);

    /* A handle that borrows `fd`, with one reference, or NULL with errno set. Invalidate it before
     * you close `fd`. */
    struct php_poll_handle *(*fd_handle_create)(int fd);

    /* Makes `result` a NotifyHandle that scripts can watch and clear, but that only you raise, with
     * notify(). It keeps `owner` alive, which may be NULL. Throws if it fails. */
    zend_result (*notify_handle_create)(zval *result, zend_object *owner);

    /* As notify_handle_create(), but you raise it by making `fd` readable, and its clear() method
     * calls `clear`, which may be NULL. Invalidate its handle before you close `fd`. */
    zend_result (*notify_handle_create_external)(zval *result, int fd, void (*clear)(void *arg),
                                                 void *arg, zend_object *owner);

    /* Raises a notify handle to which you hold a reference, from any thread or signal handler. */
    void (*notify)(struct php_poll_handle *handle);

    /* Retires the handle's watchers in every context, for good. It can run destructors. */
    void (*invalidate)(struct php_poll_handle *handle);

    /* Count references; NULL is ignored. On a notify handle, any thread may call them. */
    void (*retain)(struct php_poll_handle *handle);
    void (*release)(struct php_poll_handle *handle);
} php_io_poll_api;

/* The table, or NULL if io_poll is not loaded or is older than this header. */
static inline const php_io_poll_api *php_io_poll_find_api(void) {
    const zend_module_entry *module =
        (const zend_module_entry *)zend_hash_str_find_ptr(&module_registry, ZEND_STRL("io_poll"));
    const php_io_poll_api *api = NULL;
    if (module && module->module_started) {
        api = (const php_io_poll_api *)dlsym(module->handle ? module->handle : RTLD_DEFAULT,
                                             "php_io_poll_api_table");
    }
    return api && api->version >= PHP_IO_POLL_API_VERSION ? api : NULL;
}

END_EXTERN_C()

#endif
