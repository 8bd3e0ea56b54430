#include "lib/context/handle_operations.hpp"

#include "lib/context/context.hpp"

namespace php_poll {
namespace {

class ContextHandle final : public Handle {
public:
    explicit ContextHandle(Context &context) : Handle(Kind::context, 0), context_(context) {}

    Result<int> get_fd() override { return context_.get_pollable_fd(); }

private:
    Context &context_;
};

} // namespace

void invalidate_handle(Handle &handle) {
    handle.mark_invalidated();
    handle.retain(); // the watchers may hold the only references
    while (Watcher *watcher = handle.find_any_watcher()) {
        watcher->context->invalidate(*watcher);
    }
    handle.release();
}

void set_handle_buffered(Handle &handle, bool is_buffered) {
    if (handle.event != 0 || handle.is_marked_buffered() == is_buffered) {
        return;
    }
    handle.mark_buffered(is_buffered);
    if (is_buffered) {
        handle.for_each_watcher(
            [](Watcher &watcher) { watcher.context->report_buffered_input(watcher); });
    }
}

Handle *create_context_handle(Context &context) {
    return new ContextHandle(context);
}

} // namespace php_poll
