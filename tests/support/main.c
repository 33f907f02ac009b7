/* Runs the registered tests. This process never calls OpenCL, because a driver's threads do not survive
 * the fork that starts each test. */
#include <stdio.h>
#include <unistd.h>

#include "test.h"

/* Compiling kernels takes seconds, and many times that on a busy machine. This only ends hangs. */
enum { TIMEOUT_SECONDS = 300 };

static test_entry *first_entry;
static test_entry **next_entry = &first_entry;
static char scratch_folder[4096];

void test_register(test_entry *entry, int count)
{
    entry->count = count;
    *next_entry = entry;
    next_entry = &entry->next;
}

static void enter_new_folder(void)
{
    char *folder = format_text("%s/XXXXXX", scratch_folder);
    ck_assert_msg(mkdtemp(folder) && chdir(folder) == 0, "cannot make a folder in %s", scratch_folder);
}

/* Names the suite and the case of ".../device/cache.c" "device" and "cache". */
static TCase *add_case(SRunner *runner, const char *file)
{
    const char *name = strrchr(file, '/') + 1;
    const char *folder = name - 1;
    while (folder > file && folder[-1] != '/')
        folder--;
    static Suite *suite;
    static const char *suite_name = "";
    const char *wanted = format_text("%.*s", (int)(name - 1 - folder), folder);
    if (!suite || strcmp(wanted, suite_name) != 0) {
        suite_name = wanted;
        suite = suite_create(suite_name);
        srunner_add_suite(runner, suite);
    }
    const char *case_name = format_text("%.*s", (int)strcspn(name, "."), name);
    TCase *tests = tcase_create(case_name);
    tcase_set_tags(tests, case_name); /* for CK_EXCLUDE_TAGS */
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    tcase_add_checked_fixture(tests, enter_new_folder, NULL);
    suite_add_tcase(suite, tests);
    return tests;
}

static bool run_tests(void)
{
    SRunner *runner = srunner_create(NULL);
    TCase *tests = NULL;
    const char *file = "";
    for (const test_entry *entry = first_entry; entry; entry = entry->next) {
        if (strcmp(entry->test.file, file) != 0) {
            file = entry->test.file;
            tests = add_case(runner, file);
        }
        tcase_add_loop_test(tests, &entry->test, 0, entry->count);
    }
    srunner_run_all(runner, CK_ENV);
    const bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed;
}

int main(void)
{
    const char *temporary = getenv("TMPDIR");
    snprintf(scratch_folder, sizeof scratch_folder, "%s/throng-tests-XXXXXX",
             temporary && *temporary == '/' ? temporary : "/tmp");
    if (!mkdtemp(scratch_folder)) {
        perror(scratch_folder);
        return EXIT_FAILURE;
    }
    const bool passed = run_tests();
    remove_folder(scratch_folder);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
