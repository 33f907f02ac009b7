/* Texts and files for tests. A failure fails the test. What is returned lives until the test ends. */
#ifndef TESTS_FILES_H
#define TESTS_FILES_H

#include <stdbool.h>
#include <stddef.h>

/* Zeroed memory that needs no freeing. */
void *test_memory(size_t bytes);

char *format_text(const char *format, ...) __attribute__((format(printf, 1, 2)));

void write_bytes(const char *path, const void *bytes, size_t size);
void write_text(const char *path, const char *text);

/* The content has a NUL after it. */
char *read_bytes(const char *path, size_t *size);
char *read_text(const char *path);

bool file_exists(const char *path);

/* The full form of a path in the test's working folder. */
char *absolute_path(const char *path);

/* A path from the folder that holds the test program. */
char *beside_tests(const char *path);

/* Removes a folder and all in it. */
void remove_folder(const char *path);

#endif
