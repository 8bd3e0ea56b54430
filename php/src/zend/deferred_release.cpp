#include "php/src/zend/deferred_release.hpp"

#include <utility>

namespace io_poll {

struct DeferredReleases {
    HashTable *objects = nullptr;
    bool (*release_next)() = nullptr;
};

ZEND_TLS DeferredReleases deferred_releases;

void defer_release(zend_object *object) {
    if (!deferred_releases.objects) {
        deferred_releases.objects = zend_new_array(0);
    }
    zval value;
    ZVAL_OBJ(&value, object);
    zend_hash_next_index_insert_new(deferred_releases.objects, &value);
}

void defer_release_from(bool (*release_next)()) {
    deferred_releases.release_next = release_next;
}

void run_deferred_releases() {
    while (deferred_releases.release_next) {
        if (!deferred_releases.release_next()) {
            deferred_releases.release_next = nullptr;
        }
    }
    if (deferred_releases.objects) {
        zend_array_destroy(std::exchange(deferred_releases.objects, nullptr));
    }
}

void reset_deferred_releases() {
    deferred_releases = {};
}

} // namespace io_poll
