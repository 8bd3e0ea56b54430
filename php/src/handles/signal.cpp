// Io\Poll\SignalHandle.
#include "php/src/handles/handles.hpp"
#include "php/src/poll/handle_type.hpp"
#include "php/src/signals/signal_set.hpp"
#include "php/src/signals/subscriptions.hpp"
#include "php/src/zend/deferred_release.hpp"
#include "php/src/zend/exceptions.hpp"
#include "php/src/zend/native_object.hpp"

#include <utility>

namespace io_poll {
namespace {

struct SignalHandle : NativeObject<SignalHandle> {
    SignalSet signals;
    php_poll_handle *handle = nullptr; ///< null on a system without a signal source

    Source get_source() const {
        if (!handle) {
            throw_unsupported_handle();
        }
        return {handle};
    }

    void close() const {
        const DeferredReleaseGuard release_guard;
        close_signal_handle(handle);
    }

    void dispose() {
        close();
        php_poll_handle_release(std::exchange(handle, nullptr));
    }
};

/// Throws and returns an empty set unless `list` holds signals that a handle can watch.
SignalSet parse_signals(HashTable *list) {
    SignalSet signals;
    zval *item;
    ZEND_HASH_FOREACH_VAL(list, item) {
        ZVAL_DEREF(item);
        if (Z_TYPE_P(item) != IS_LONG) {
            zend_argument_type_error(1, "signals must be of type int, %s given",
                                     zend_zval_type_name(item));
            return {};
        }
        if (!validate_signal(Z_LVAL_P(item), 1)) {
            return {};
        }
        signals[Z_LVAL_P(item)] = true;
    }
    ZEND_HASH_FOREACH_END();
    if (signals.none()) {
        zend_argument_value_error(1, "must not be empty");
    }
    return signals;
}

} // namespace

void bind_signal_handle(zend_class_entry *entry) {
    bind_handle<SignalHandle>(entry, PHP_POLL_SIGNAL);
}

} // namespace io_poll

using namespace io_poll;

ZEND_METHOD(Io_Poll_SignalHandle, __construct) {
    HashTable *list;
    ZEND_PARSE_PARAMETERS_START(1, 1)
    Z_PARAM_ARRAY_HT(list)
    ZEND_PARSE_PARAMETERS_END();

    auto &self = SignalHandle::from(ZEND_THIS);
    if (self.signals.any()) {
        return throw_already_constructed(ZEND_THIS);
    }
    if (!require_signal_support()) {
        RETURN_THROWS();
    }
    self.signals = parse_signals(list);
    if (self.signals.none()) {
        RETURN_THROWS();
    }
    int signals[signal_limit];
    size_t signal_count = 0;
    for_each_signal(self.signals, [&](int signo) { signals[signal_count++] = signo; });
    self.handle = open_signal_handle({signals, signal_count});
    // After ENOSYS, Context::add() throws instead.
    if (!self.handle && errno != ENOSYS) {
        throw_fd_creation_error("signal");
    }
}

ZEND_METHOD(Io_Poll_SignalHandle, getSignals) {
    ZEND_PARSE_PARAMETERS_NONE();
    array_init(return_value);
    for_each_signal(SignalHandle::from(ZEND_THIS).signals,
                    [=](int signo) { add_next_index_long(return_value, signo); });
}

ZEND_METHOD(Io_Poll_SignalHandle, getDelivered) {
    ZEND_PARSE_PARAMETERS_NONE();
    array_init(return_value);
    php_poll_handle *handle = SignalHandle::from(ZEND_THIS).handle;
    while (const int signo = php_poll_signal_handle_take(handle, nullptr)) {
        add_next_index_long(return_value, signo);
    }
}

ZEND_METHOD(Io_Poll_SignalHandle, close) {
    ZEND_PARSE_PARAMETERS_NONE();
    SignalHandle::from(ZEND_THIS).close();
}
