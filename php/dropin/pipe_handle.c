/* SPDX-License-Identifier: BSD-3-Clause */

/* An extension written for PHP's own header, with a handle class of its own. A PipeHandle is the
 * reading end of a pipe, and its feed() writes a byte to the other end. */

#include "php.h"

#include "main/php_poll.h"

static zend_object_handlers handlers;

static php_socket_t pipe_get_fd(php_poll_handle_object *handle) {
    const int *ends = handle->handle_data;
    return ends ? ends[0] : SOCK_ERR;
}

static int pipe_is_valid(php_poll_handle_object *handle) {
    return php_poll_handle_get_fd(handle) != SOCK_ERR;
}

static void pipe_cleanup(php_poll_handle_object *handle) {
    int *ends = handle->handle_data;
    if (ends) {
        close(ends[0]);
        close(ends[1]);
        efree(ends);
        handle->handle_data = NULL;
        php_printf("pipe closed\n");
    }
}

static php_poll_handle_ops pipe_ops = {pipe_get_fd, pipe_is_valid, pipe_cleanup};

static zend_object *pipe_create(zend_class_entry *class_entry) {
    zend_object *object =
        &php_poll_handle_object_create(sizeof(php_poll_handle_object), class_entry, &pipe_ops)->std;
    object->handlers = &handlers;
    int *ends = emalloc(sizeof(int[2]));
    if (pipe(ends) == 0) {
        PHP_POLL_HANDLE_OBJ_FROM_ZOBJ(object)->handle_data = ends;
    } else {
        efree(ends);
    }
    return object;
}

static PHP_METHOD(PipeHandle, feed) {
    ZEND_PARSE_PARAMETERS_NONE();
    php_poll_handle_object *handle = PHP_POLL_HANDLE_OBJ_FROM_ZV(ZEND_THIS);
    const int *ends = handle->handle_data;
    RETURN_BOOL(handle->ops->is_valid(handle) && write(ends[1], "x", 1) == 1);
}

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_feed, 0, 0, _IS_BOOL, 0)
ZEND_END_ARG_INFO()

static const zend_function_entry methods[] = {
    PHP_ME(PipeHandle, feed, arginfo_feed, ZEND_ACC_PUBLIC) PHP_FE_END};

static PHP_MINIT_FUNCTION(pipe_handle) {
    (void)type;
    (void)module_number;
    handlers = std_object_handlers;
    handlers.offset = offsetof(php_poll_handle_object, std);
    handlers.free_obj = php_poll_handle_object_free;
    handlers.clone_obj = NULL;

    zend_class_entry declaration;
    INIT_CLASS_ENTRY(declaration, "PipeHandle", methods);
    zend_class_entry *class_entry = zend_register_internal_class(&declaration);
    class_entry->create_object = pipe_create;
    /* PHP 8.6 does not export the interface's class entry. */
    zend_class_implements(class_entry, 1,
                          zend_hash_str_find_ptr(CG(class_table), ZEND_STRL("io\\poll\\handle")));
    return SUCCESS;
}

static zend_module_entry pipe_handle_module_entry = {STANDARD_MODULE_HEADER,
                                                     "pipe_handle",
                                                     NULL,
                                                     PHP_MINIT(pipe_handle),
                                                     NULL,
                                                     NULL,
                                                     NULL,
                                                     NULL,
                                                     NULL,
                                                     STANDARD_MODULE_PROPERTIES};

ZEND_GET_MODULE(pipe_handle)
