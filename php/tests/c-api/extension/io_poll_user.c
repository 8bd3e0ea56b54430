/* An extension that uses all of io_poll's C API, for the tests in the folder above. */
#include "php.h"

#include "engine_handle.h"
#include "ext/io_poll/php_io_poll_api.h"
#include "zend_observer.h"

#include <pthread.h>

static const php_io_poll_api *api;

/* final class UserPipe implements Io\Poll\Handle: a pipe whose reading end is polled. */
typedef struct {
    int ends[2];
    struct php_poll_handle *handle;
    zend_object std;
} user_pipe;

static zend_object_handlers pipe_handlers;

static user_pipe *pipe_of(zend_object *object) {
    return (user_pipe *)((char *)object - offsetof(user_pipe, std));
}

static struct php_poll_handle *get_pipe_handle(zend_object *object) {
    return pipe_of(object)->handle;
}

static zend_object *create_pipe(zend_class_entry *entry) {
    user_pipe *self = zend_object_alloc(sizeof(user_pipe), entry);
    zend_object_std_init(&self->std, entry);
    self->std.handlers = &pipe_handlers;
    self->handle = pipe(self->ends) == 0 ? api->fd_handle_create(self->ends[0]) : NULL;
    return &self->std;
}

static void close_pipe(user_pipe *self) {
    struct php_poll_handle *handle = self->handle;
    if (handle) {
        self->handle = NULL;
        api->invalidate(handle);
        api->release(handle);
        close(self->ends[0]);
        close(self->ends[1]);
    }
}

static void free_pipe(zend_object *object) {
    close_pipe(pipe_of(object));
    zend_object_std_dtor(object);
}

static void take_byte(void *self) {
    char byte;
    if (read(((user_pipe *)self)->ends[0], &byte, 1) == 1) {
        php_printf("took %c\n", byte);
    }
}

static ZEND_METHOD(UserPipe, feed) {
    RETURN_BOOL(write(pipe_of(Z_OBJ_P(ZEND_THIS))->ends[1], "x", 1) == 1);
}

static ZEND_METHOD(UserPipe, close) {
    close_pipe(pipe_of(Z_OBJ_P(ZEND_THIS)));
}

static ZEND_METHOD(UserPipe, asNotifyHandle) {
    user_pipe *self = pipe_of(Z_OBJ_P(ZEND_THIS));
    api->notify_handle_create_external(return_value, self->ends[0], take_byte, self, &self->std);
}

static zend_object *object_argument(zend_execute_data *execute_data) {
    zval *object = NULL;
    zend_parse_parameters(ZEND_NUM_ARGS(), "|o", &object);
    return object ? Z_OBJ_P(object) : NULL;
}

static ZEND_FUNCTION(user_weak_handle) {
    zval *resource;
    bool expose;
    php_stream *stream;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "rb", &resource, &expose) == SUCCESS) {
        php_stream_from_zval(stream, resource);
        RETURN_OBJ_COPY(api->stream_weak_handle(stream, expose));
    }
}

static ZEND_FUNCTION(user_notify_handle) {
    api->notify_handle_create(return_value, object_argument(execute_data));
}

static void *notify_and_release(void *handle) {
    api->notify(handle);
    api->release(handle);
    return NULL;
}

static ZEND_FUNCTION(user_notify_from_thread) {
    struct php_poll_handle *handle = api->object_handle(object_argument(execute_data));
    pthread_t thread;
    api->retain(handle);
    RETVAL_BOOL(pthread_create(&thread, NULL, notify_and_release, handle) == 0 &&
                pthread_join(thread, NULL) == 0);
    api->release(handle);
}

/* Returns whether the object has a handle. */
static ZEND_FUNCTION(user_invalidate) {
    struct php_poll_handle *handle = api->object_handle(object_argument(execute_data));
    api->invalidate(handle);
    api->release(handle);
    RETURN_BOOL(handle != NULL);
}

/* clang-format off */
ZEND_BEGIN_ARG_INFO_EX(anything, 0, 0, 0)
    ZEND_ARG_VARIADIC_INFO(0, arguments)
ZEND_END_ARG_INFO()

static const zend_function_entry pipe_methods[] = {
    ZEND_ME(UserPipe, feed, anything, ZEND_ACC_PUBLIC)
    ZEND_ME(UserPipe, close, anything, ZEND_ACC_PUBLIC)
    ZEND_ME(UserPipe, asNotifyHandle, anything, ZEND_ACC_PUBLIC)
    ZEND_FE_END
};

static const zend_function_entry functions[] = {
    ZEND_FE(user_weak_handle, anything)
    ZEND_FE(user_notify_handle, anything)
    ZEND_FE(user_notify_from_thread, anything)
    ZEND_FE(user_invalidate, anything)
    ZEND_FE_END
};

static const zend_module_dep dependencies[] = {
    ZEND_MOD_REQUIRED("io_poll")
    ZEND_MOD_END
};
/* clang-format on */

static void register_pipe_class(const char *name, bool weak) {
    zend_class_entry prototype;
    INIT_CLASS_ENTRY_EX(prototype, name, strlen(name), pipe_methods);
    zend_class_entry *entry = zend_register_internal_class(&prototype);
    entry->ce_flags |= ZEND_ACC_FINAL;
    entry->create_object = create_pipe;
    api->register_handle_class(entry, weak, get_pipe_handle);
}

static void print_call_begin(zend_execute_data *) {
    php_printf(" begin");
}

static void print_call_end(zend_execute_data *, zval *result) {
    php_printf(" end(%s)", result ? zend_zval_type_name(result) : "exception");
}

/* Observes the function that the environment variable OBSERVED_FUNCTION names. */
static zend_observer_fcall_handlers select_observers(zend_execute_data *frame) {
    const zend_string *name = frame->func->common.function_name;
    const char *observed_name = getenv("OBSERVED_FUNCTION");
    if (name && observed_name && strcmp(ZSTR_VAL(name), observed_name) == 0) {
        return (zend_observer_fcall_handlers){print_call_begin, print_call_end};
    }
    return (zend_observer_fcall_handlers){NULL, NULL};
}

static PHP_MINIT_FUNCTION(io_poll_user) {
    api = php_io_poll_find_api();
    if (!api) {
        return FAILURE;
    }
    pipe_handlers = std_object_handlers;
    pipe_handlers.offset = offsetof(user_pipe, std);
    pipe_handlers.free_obj = free_pipe;
    pipe_handlers.clone_obj = NULL;
    register_pipe_class("UserPipe", false);
    register_pipe_class("UserWeakPipe", true);
    if (getenv("OBSERVED_FUNCTION")) {
        zend_observer_fcall_register(select_observers);
    }
    return register_engine_handle();
}

static zend_module_entry io_poll_user_module_entry = {
    STANDARD_MODULE_HEADER_EX,
    NULL,
    dependencies,
    "io_poll_user",
    functions,
    PHP_MINIT(io_poll_user),
    NULL,
    NULL,
    NULL,
    NULL,
    NO_VERSION_YET,
    STANDARD_MODULE_PROPERTIES,
};

ZEND_GET_MODULE(io_poll_user)
