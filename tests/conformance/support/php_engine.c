/* Stands in for variants.c and allocator.c when the suite runs on PHP's own implementation. */
#include "internal.h"

/* From sapi/embed/php_embed.h, which would bring PHP's php_poll.h with it. */
int php_embed_init(int argc, char **argv);

const Variant variants[] = {{.bit = PLAIN, .suffix = ""}};
const size_t variant_count = COUNT(variants);

/* Contexts live in request memory, and the engine registers the backends as it starts. */
void start_implementation(void) {
    expect_ok(php_embed_init(0, NULL));
}

/* PHP's allocator is not ours to count. */
long blocks_in_use(void) {
    return 0;
}
