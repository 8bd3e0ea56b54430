#include <php_poll.h>
#include <stdio.h>
#include <unistd.h>

int main(void) {
    int fds[2];
    php_poll_ctx *ctx = php_poll_ctx_create(PHP_POLL_BACKEND_AUTO, 0);
    if (!ctx || pipe(fds) != 0 || php_poll_set_events(ctx, fds[0], PHP_POLL_READ, "the pipe") ||
        !php_poll_timer_add(ctx, php_poll_now() + 100000000 /* ns */, 0, "the timer")) {
        return 1;
    }

    php_poll_event event;
    while (php_poll_next_event(ctx, &event, NULL) == 1) {
        printf("%s is ready\n", (const char *)event.data);
        if (event.revents != PHP_POLL_TIMER || write(fds[1], "!", 1) != 1) {
            break;
        }
    }
    php_poll_destroy(ctx);
}
