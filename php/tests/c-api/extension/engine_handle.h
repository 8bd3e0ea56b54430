/* BufferedEngineHandle: a handle class on the engine's own C API, with a has_buffered_data hook.
 * Its fd is a pipe that never becomes readable; setBuffered() sets the result of the hook. */
#if PHP_VERSION_ID >= 80600 && ZEND_MODULE_API_NO >= 20261112

#include "main/php_poll.h"

typedef struct {
    int fds[2];
    bool is_buffered;
} engine_state;

static zend_object_handlers engine_handlers;

static php_socket_t get_engine_fd(php_poll_handle_object *handle) {
    return ((engine_state *)handle->handle_data)->fds[0];
}

static bool has_engine_data(php_poll_handle_object *handle) {
    return ((engine_state *)handle->handle_data)->is_buffered;
}

static void free_engine_state(php_poll_handle_object *handle) {
    engine_state *state = handle->handle_data;
    close(state->fds[0]);
    close(state->fds[1]);
    efree(state);
}

static php_poll_handle_ops engine_ops = {.get_fd = get_engine_fd, .cleanup = free_engine_state};
static const php_poll_handle_ext_ops engine_ext_ops = {.has_buffered_data = has_engine_data};

static zend_object *create_engine_handle(zend_class_entry *entry) {
    php_poll_handle_object *handle =
        php_poll_handle_object_create(sizeof *handle, entry, &engine_ops);
    engine_state *state = handle->handle_data = ecalloc(1, sizeof *state);
    if (pipe(state->fds) != 0) {
        state->fds[0] = state->fds[1] = -1;
    }
    handle->std.handlers = &engine_handlers;
    return &handle->std;
}

static PHP_METHOD(BufferedEngineHandle, setBuffered) {
    engine_state *state = PHP_POLL_HANDLE_OBJ_FROM_ZV(ZEND_THIS)->handle_data;
    ZEND_PARSE_PARAMETERS_START(1, 1)
    Z_PARAM_BOOL(state->is_buffered)
    ZEND_PARSE_PARAMETERS_END();
    RETURN_NULL();
}

ZEND_BEGIN_ARG_INFO(arginfo_set_buffered, 0)
ZEND_ARG_TYPE_INFO(0, isBuffered, _IS_BOOL, 0)
ZEND_END_ARG_INFO()

static zend_result register_engine_handle(void) {
    static const zend_function_entry methods[] = {PHP_ME(
        BufferedEngineHandle, setBuffered, arginfo_set_buffered, ZEND_ACC_PUBLIC) PHP_FE_END};
    engine_handlers = std_object_handlers;
    engine_handlers.offset = offsetof(php_poll_handle_object, std);
    engine_handlers.free_obj = php_poll_handle_object_free;
    engine_handlers.clone_obj = NULL;

    zend_class_entry declaration;
    INIT_CLASS_ENTRY(declaration, "BufferedEngineHandle", methods);
    zend_class_entry *entry = zend_register_internal_class(&declaration);
    entry->create_object = create_engine_handle;
    zend_class_implements(entry, 1,
                          zend_hash_str_find_ptr(CG(class_table), ZEND_STRL("io\\poll\\handle")));
    return php_poll_handle_register_ext_ops(&engine_ops, &engine_ext_ops);
}

#else

static zend_result register_engine_handle(void) {
    return SUCCESS;
}

#endif
