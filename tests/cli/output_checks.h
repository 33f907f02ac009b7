/* Reading what the command prints and writes. */
#ifndef TESTS_OUTPUT_CHECKS_H
#define TESTS_OUTPUT_CHECKS_H

#include "../support/test.h"

/* Runs the command, which must succeed, and gives its standard output. */
#define OUTPUT_OF(...) output_of(RUN_THRONG(__VA_ARGS__))
const char *output_of(command_result result);

/* Exit status 2, nothing on standard output, and a message that holds `part`. */
void assert_bad_input(command_result result, const char *part);

/* The value after the first `"key": ` in `json`. */
double json_number(const char *json, const char *key);
const char *json_string(const char *json, const char *key);

size_t count_lines(const char *text);

/* The numbers under the header row, one row after another. Every row must have `columns` of them. */
double *csv_numbers(const char *text, size_t columns, size_t *rows);

/* A sweep's table, less the columns that differ from run to run. */
const char *without_timings(const char *table);

/* A scene with no forces and no limit on speed, whose kinds are "starling" and "hawk". */
void write_still_scene(const char *path);

/* A scene whose rule crashes the process in its second step, if the parameter `stray` is not 0. */
void write_crashing_scene(const char *path);

#endif
