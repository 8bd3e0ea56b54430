#include "php/src/signals/mask.hpp"

#include "php/src/signals/state.hpp"
#include "php/src/zend/function_hooks.hpp"

namespace io_poll {
namespace {

/// An array that pcntl_sigprocmask() returned. The reference keeps `array` from being modified or
/// freed, so its address identifies it when the script passes it back.
struct SavedMask {
    zend_array *array;
    MaskOwnership ownership;
};

MaskOwnership get_mask_ownership() {
    sigset_t script_mask;
    php_poll_signal_child_mask(&script_mask);
    const SignalSet script_blocked =
        select_signals([&](int signo) { return sigismember(&script_mask, signo) == 1; });
    const SignalSet watched = get_watched_signals();
    return {watched & ~script_blocked, watched & script_blocked};
}

void set_script_blocked(const SignalSet &signals, bool is_blocked) {
    for_each_signal(signals, [=](int signo) { php_poll_signal_keep_blocked(signo, is_blocked); });
}

/// Corrects a mask that was saved with `ownership` and has just been restored.
void restore_mask_ownership(const MaskOwnership &ownership) {
    set_script_blocked(ownership.script_blocked, true);
    set_script_blocked(ownership.handle_blocked, false);
    change_mask(SIG_UNBLOCK, ownership.handle_blocked & ~get_watched_signals());
}

SavedMask &get_saved_mask(zval *entry) {
    return *static_cast<SavedMask *>(Z_PTR_P(entry));
}

void free_saved_mask(zval *entry) {
    zend_array_release(get_saved_mask(entry).array);
    efree(Z_PTR_P(entry));
}

void save_mask(zend_array *array, const MaskOwnership &ownership) {
    HashTable *&masks = signal_state.saved_masks;
    if (!masks) {
        ALLOC_HASHTABLE(masks);
        zend_hash_init(masks, 0, nullptr, free_saved_mask, false);
    } else if (zend_hash_num_elements(masks) == masks->nTableSize) {
        zend_hash_apply(masks, [](zval *entry) {
            return GC_REFCOUNT(get_saved_mask(entry).array) == 1 ? ZEND_HASH_APPLY_REMOVE
                                                                 : ZEND_HASH_APPLY_KEEP;
        });
    }
    GC_TRY_ADDREF(array);
    SavedMask mask{array, ownership};
    zend_hash_index_update_mem(masks, get_address_key(array), &mask, sizeof mask);
}

const SavedMask *find_saved_mask(const zend_array *array) {
    const HashTable *masks = signal_state.saved_masks;
    return masks ? static_cast<SavedMask *>(zend_hash_index_find_ptr(masks, get_address_key(array)))
                 : nullptr;
}

/// `list` must have passed pcntl's validation.
SignalSet to_signal_set(zend_array *list) {
    SignalSet signals;
    zval *item;
    ZEND_HASH_FOREACH_VAL(list, item) {
        if (const zend_long signo = zval_get_long(item); is_signal_number(signo)) {
            signals[signo] = true;
        }
    }
    ZEND_HASH_FOREACH_END();
    return signals;
}

/// A watched signal stays blocked. The call decides whether it is blocked after its last handle.
ZEND_NAMED_FUNCTION(pcntl_sigprocmask_hook) {
    if (!signal_state.open_handles) {
        return call_original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    }
    prepare_signal_change();
    const MaskOwnership previous_ownership = get_mask_ownership();
    call_original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    php_poll_signal_reclaim();
    if (Z_TYPE_P(return_value) != IS_TRUE) {
        return;
    }
    const zend_long mode = zval_get_long(get_argument(execute_data, 1));
    zend_array *signals = Z_ARRVAL_P(get_argument(execute_data, 2));
    if (mode == SIG_BLOCK) {
        set_script_blocked(to_signal_set(signals), true);
    } else if (const SavedMask *mask = find_saved_mask(signals); mask && mode == SIG_SETMASK) {
        restore_mask_ownership(mask->ownership);
    }
    if (zval *old_signals = get_argument(execute_data, 3)) {
        ZVAL_DEREF(old_signals);
        if (Z_TYPE_P(old_signals) == IS_ARRAY) {
            save_mask(Z_ARRVAL_P(old_signals), previous_ownership);
        }
    }
}

} // namespace

void prepare_signal_change() {
    if (is_dispatching() && !signal_state.ownership_before_dispatch) {
        signal_state.ownership_before_dispatch = get_mask_ownership();
    }
}

void repair_mask_after_dispatch() {
    if (std::optional<MaskOwnership> &ownership = signal_state.ownership_before_dispatch) {
        php_poll_signal_reclaim();
        restore_mask_ownership(*ownership);
        ownership.reset();
    }
}

void hook_pcntl_sigprocmask() {
    hook_function("pcntl_sigprocmask", pcntl_sigprocmask_hook);
}

} // namespace io_poll
