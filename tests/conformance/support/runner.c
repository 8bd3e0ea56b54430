/* Usage: conformance [PART...]
 * Runs the cases whose name, topic/test/backend[+variant], contains every PART. One such as
 * `timers/` names a whole topic. */
#include "internal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Case {
    const Test *test;
    php_poll_backend_type backend;
    const Variant *variant;
    char name[192];
} Case;

enum { MOST_CASES = 8192 };

static Test *first_test;
static Test **last_link = &first_test;
static Case cases[MOST_CASES];
static struct CMUnitTest units[MOST_CASES];
static size_t case_count;
static char **wanted_parts;

void register_test(Test *test) {
    *last_link = test;
    last_link = &test->next;
}

static void run_case(void **state) {
    const Case *chosen = *state;
    run_in_fixture(chosen->test, chosen->backend, chosen->variant);
}

static int end_case(void **state) {
    (void)state;
    clean_up();
    return 0;
}

static bool is_wanted(const char *name) {
    for (char **part = wanted_parts; *part != NULL; ++part) {
        const size_t length = strlen(*part);
        const bool is_topic = length > 1 && strchr(*part, '/') == *part + length - 1;
        if (is_topic ? strncmp(name, *part, length) != 0 : strstr(name, *part) == NULL) {
            return false;
        }
    }
    return true;
}

static const char *base_name(const char *path) {
    for (const char *slash; (slash = strpbrk(path, "/\\")) != NULL;) {
        path = slash + 1;
    }
    return path;
}

static void add_case(const Test *test, php_poll_backend_type backend, const Variant *chosen) {
    static const char *const names[] = {"any", "poll", "epoll", "kqueue", "eventport", "wsapoll"};
    assert_true(case_count < MOST_CASES);
    Case *added = &cases[case_count];
    *added = (Case){test, backend, chosen, ""};
    const char *topic = base_name(test->file);
    snprintf(added->name, sizeof added->name, "%.*s/%s/%s%s", (int)strcspn(topic, "."), topic,
             test->name, names[backend - PHP_POLL_BACKEND_AUTO], chosen->suffix);
    if (is_wanted(added->name)) {
        units[case_count++] = (struct CMUnitTest){added->name, run_case, NULL, end_case, added};
    }
}

static void add_cases(unsigned bit, php_poll_backend_type backend, const Variant *chosen) {
    for (const Test *test = first_test; test != NULL; test = test->next) {
        if (bit == ONCE ? test->variants == ONCE : (test->variants & bit) != 0) {
            add_case(test, backend, chosen);
        }
    }
}

int main(int argc, char **argv) {
    wanted_parts = argv + (argc > 0);
    start_system();
    start_implementation();
    add_cases(ONCE, PHP_POLL_BACKEND_AUTO, &variants[0]);
    for (int backend = PHP_POLL_BACKEND_POLL; backend <= PHP_POLL_BACKEND_WSAPOLL; ++backend) {
        for (const Variant *each = variants; each != variants + variant_count; ++each) {
            if (can_run(backend, each)) {
                add_cases(each->bit, backend, each);
            }
        }
    }
    if (case_count == 0) {
        fputs("No test has such a name\n", stderr);
        return EXIT_FAILURE;
    }
    const int failures = _cmocka_run_group_tests("conformance", units, case_count, NULL, NULL);
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
