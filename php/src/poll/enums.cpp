#include "php/src/poll/enums.hpp"

#include "php/src/poll/request_state.hpp"

#include <bit>
#include <string_view>

namespace io_poll {
namespace {

template <typename Value>
struct Case {
    std::string_view name;
    Value value;
};

/// Ordered by bit index.
constexpr Case<Events> event_cases[] = {
    {"Read", PHP_POLL_READ},        {"Write", PHP_POLL_WRITE},      {"Error", PHP_POLL_ERROR},
    {"HangUp", PHP_POLL_HUP},       {"ReadHangUp", PHP_POLL_RDHUP}, {"OneShot", PHP_POLL_ONESHOT},
    {"EdgeTriggered", PHP_POLL_ET}, {"Priority", PHP_POLL_PRI},     {"Timer", PHP_POLL_TIMER},
    {"Notify", PHP_POLL_NOTIFY},    {"Signal", PHP_POLL_SIGNAL},    {"Process", PHP_POLL_PROCESS},
};

static_assert(std::size(event_cases) == event_case_count);

constexpr Case<php_poll_backend_type> backend_cases[] = {
    {"Auto", PHP_POLL_BACKEND_AUTO},
    {"Poll", PHP_POLL_BACKEND_POLL},
    {"Epoll", PHP_POLL_BACKEND_EPOLL},
    {"Kqueue", PHP_POLL_BACKEND_KQUEUE},
    {"EventPorts", PHP_POLL_BACKEND_EVENTPORT},
    {"WSAPoll", PHP_POLL_BACKEND_WSAPOLL},
};

constexpr Events handle_specific_events =
    PHP_POLL_TIMER | PHP_POLL_NOTIFY | PHP_POLL_SIGNAL | PHP_POLL_PROCESS;

template <typename Value, size_t count>
Value get_case_value(const Case<Value> (&cases)[count], zend_object *object) {
    const zend_string *name = Z_STR_P(zend_enum_fetch_case_name(object));
    // Unrolled, each comparison is one or two instructions on constants.
#pragma GCC unroll 16
    for (const auto &candidate : cases) {
        if (candidate.name.size() == ZSTR_LEN(name) &&
            memcmp(candidate.name.data(), ZSTR_VAL(name), candidate.name.size()) == 0) {
            return candidate.value;
        }
    }
    return {};
}

template <typename Value, size_t count>
const char *get_case_name(const Case<Value> (&cases)[count], Value value) {
    for (const auto &candidate : cases) {
        if (candidate.value == value) {
            return candidate.name.data();
        }
    }
    return "";
}

zend_object *get_event_case(size_t bit) {
    zend_object *&object = poll_state.event_cases[bit];
    if (!object) [[unlikely]] {
        object = zend_enum_get_case_cstr(
            event_class, get_case_name(event_cases, static_cast<Events>(1U << bit)));
    }
    return object;
}

void query_backend(INTERNAL_FUNCTION_PARAMETERS, bool (*query)(php_poll_backend_type)) {
    ZEND_PARSE_PARAMETERS_NONE();
    RETURN_BOOL(query(get_backend_type(Z_OBJ_P(ZEND_THIS))));
}

} // namespace

Events get_event_bit(zend_object *event) {
    return get_case_value(event_cases, event);
}

Events parse_events(HashTable *list, uint32_t position) {
    Events events = 0;
    zval *item;
    ZEND_HASH_FOREACH_VAL(list, item) {
        if (Z_TYPE_P(item) != IS_OBJECT || Z_OBJCE_P(item) != event_class) {
            events = 0;
            break;
        }
        events |= get_event_bit(Z_OBJ_P(item));
    }
    ZEND_HASH_FOREACH_END();
    if (!events) {
        zend_argument_type_error(position, "must be array of Event enums");
    }
    return events;
}

bool validate_events(Events events, Events required_event, uint32_t position) {
    if (required_event ? (events & ~PHP_POLL_ONESHOT) == required_event
                       : !(events & handle_specific_events)) {
        return true;
    }
    if (required_event) {
        const char *name = get_case_name(event_cases, required_event);
        zend_argument_value_error(position, "must be Event::%s for a %sHandle", name, name);
    } else {
        zend_argument_value_error(position, "must not contain Event::Timer, Event::Notify, "
                                            "Event::Signal or Event::Process for this handle");
    }
    return false;
}

void make_event_list(zval *result, Events events) {
    array_init_size(result, std::bit_width(events));
    zend_hash_real_init_packed(Z_ARRVAL_P(result));
    ZEND_HASH_FILL_PACKED(Z_ARRVAL_P(result)) {
        for (unsigned remaining = events; remaining != 0; remaining &= remaining - 1) {
            zval item;
            ZVAL_OBJ_COPY(&item, get_event_case(std::countr_zero(remaining)));
            ZEND_HASH_FILL_ADD(&item);
        }
    }
    ZEND_HASH_FILL_END();
}

php_poll_backend_type get_backend_type(zend_object *backend) {
    return get_case_value(backend_cases, backend);
}

zend_object *get_backend_case(php_poll_backend_type backend) {
    return zend_enum_get_case_cstr(backend_class, get_case_name(backend_cases, backend));
}

} // namespace io_poll

using namespace io_poll;

ZEND_METHOD(Io_Poll_Backend, getAvailableBackends) {
    ZEND_PARSE_PARAMETERS_NONE();
    array_init(return_value);
    for (const auto &[name, backend] : backend_cases) {
        if (backend != PHP_POLL_BACKEND_AUTO && php_poll_is_backend_available(backend)) {
            add_next_index_object(return_value, retain_object(get_backend_case(backend)));
        }
    }
}

ZEND_METHOD(Io_Poll_Backend, isAvailable) {
    query_backend(INTERNAL_FUNCTION_PARAM_PASSTHRU, php_poll_is_backend_available);
}

ZEND_METHOD(Io_Poll_Backend, supportsEdgeTriggering) {
    query_backend(INTERNAL_FUNCTION_PARAM_PASSTHRU, php_poll_backend_supports_edge_triggering);
}

ZEND_METHOD(Io_Poll_Backend, supportsPriority) {
    query_backend(INTERNAL_FUNCTION_PARAM_PASSTHRU, php_poll_backend_supports_priority);
}

ZEND_METHOD(Io_Poll_Backend, supportsProcessHandles) {
    query_backend(INTERNAL_FUNCTION_PARAM_PASSTHRU, php_poll_backend_supports_process_handles);
}

ZEND_METHOD(Io_Poll_Backend, supportsSignalHandles) {
    query_backend(INTERNAL_FUNCTION_PARAM_PASSTHRU, php_poll_backend_supports_signal_handles);
}
