/* All that a test file includes. Tests register themselves:
 *
 *     TEST(stale_id_is_refused) { ... }
 *     LOOP_TEST(any_count_steps, COUNT_OF(counts)) { ... counts[_i] ... }
 *
 * A file's folder is its suite and its name is its case, so CK_RUN_SUITE=device or CK_RUN_CASE=cache runs
 * those alone. Each test has a process of its own, which starts in a new, empty working folder. */
#ifndef TESTS_TEST_H
#define TESTS_TEST_H

#include <check.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <throng/throng.h>

#include "command.h"
#include "files.h"
#include "random.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define TEST(name) LOOP_TEST(name, 1)

#define LOOP_TEST(name, count)                                                                               \
    static void name(int _i);                                                                                \
    __attribute__((constructor)) static void register_##name(void)                                           \
    {                                                                                                        \
        static test_entry entry = {.test = {#name, name, __FILE__, __LINE__}};                               \
        test_register(&entry, (int)(count));                                                                 \
    }                                                                                                        \
    static void name(int _i CK_ATTRIBUTE_UNUSED)

/* Ends a test that this machine cannot run. Check has no such result, so the line that this prints is what
 * tells it from a pass. */
#define SKIP(reason)                                                                                         \
    do {                                                                                                     \
        printf("Skipped %s: %s\n", __func__, reason);                                                        \
        fflush(stdout);                                                                                      \
        return;                                                                                              \
    } while (0)

/* `message` is read after the call: error.message, or throng_world_error(world). */
#define ASSERT_STATUS(call, expected, message)                                                               \
    do {                                                                                                     \
        const throng_status returned = (call);                                                               \
        ck_assert_msg(returned == (expected), "%s gave status %d, not %s: %.1500s", #call, returned,         \
                      #expected, message);                                                                   \
    } while (0)

#define ASSERT_OK(call, message) ASSERT_STATUS(call, THRONG_OK, message)
#define ASSERT_WORLD_OK(world, call) ASSERT_STATUS(call, THRONG_OK, throng_world_error(world))

#define ASSERT_CONTAINS(text, part)                                                                          \
    ck_assert_msg(strstr(text, part) != NULL, "\"%.500s\" is missing from: %.1500s", part, text)

/* For a command_result. */
#define ASSERT_EXIT(result, expected)                                                                        \
    ck_assert_msg((result).status == (expected), "exit status %d, not %d: %.1500s", (result).status,         \
                  expected, (result).err)

typedef struct test_entry {
    TTest test;
    int count;
    struct test_entry *next;
} test_entry;

void test_register(test_entry *entry, int count);

#endif
