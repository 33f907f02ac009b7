/* Reading what the command prints and writes. */
#include "output_checks.h"

const char *output_of(command_result result)
{
    ASSERT_EXIT(result, 0);
    return result.out;
}

void assert_bad_input(command_result result, const char *part)
{
    ASSERT_EXIT(result, 2);
    ASSERT_CONTAINS(result.err, part);
    ck_assert_str_eq(result.out, "");
}

static const char *json_value(const char *json, const char *key)
{
    const char *start = format_text("\"%s\": ", key);
    ASSERT_CONTAINS(json, start);
    return strstr(json, start) + strlen(start);
}

double json_number(const char *json, const char *key)
{
    char *end = NULL;
    const double number = strtod(json_value(json, key), &end);
    ck_assert_msg(*end == ',' || *end == '}', "%s is not a number in %.1500s", key, json);
    return number;
}

const char *json_string(const char *json, const char *key)
{
    const char *value = json_value(json, key);
    ck_assert_int_eq(*value, '"');
    return format_text("%.*s", (int)strcspn(value + 1, "\""), value + 1);
}

size_t count_lines(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

double *csv_numbers(const char *text, size_t columns, size_t *rows)
{
    ck_assert_uint_gt(columns, 0);
    *rows = count_lines(text) - 1;
    double *numbers = test_memory(*rows * columns * sizeof *numbers);
    const char *next = strchr(text, '\n') + 1;
    for (size_t i = 0; i < *rows * columns; i++) {
        char *end = NULL;
        numbers[i] = strtod(next, &end);
        if (end == next || *end != (i % columns + 1 < columns ? ',' : '\n'))
            ck_abort_msg("row %zu is broken at: %.80s", i / columns, next);
        next = end + 1;
    }
    ck_assert_str_eq(next, "");
    return numbers;
}

void write_still_scene(const char *path)
{
    write_text(path, "world.step_rate: 4\n"
                     "kinds:\n"
                     "  starling: {reactions.own: ignore, speed: {min: 0, max: 1000}}\n"
                     "  hawk: {extends: starling}\n");
}

/* They are the two fields before the hash, which has 16 digits. */
const char *without_timings(const char *table)
{
    char *kept = test_memory(strlen(table) + 1);
    char *end = kept;
    for (const char *at = table; *at; *end++ = *at++) {
        if (at[0] != ',' || strspn(at + 1, "0123456789abcdef") != 16 || at[17] != ',')
            continue;
        for (int commas = 0; commas < 2;)
            commas += *--end == ',';
    }
    return kept;
}

void write_crashing_scene(const char *path)
{
    write_text(path, "kinds: {cell: {spawn.count: 300}}\n"
                     "rule:\n"
                     "  parameters: {stray: 0}\n"
                     "  code: |\n"
                     "    struct Sums { float unused; };\n"
                     "    void meet(Sums *sums, const Agent *me, const Neighbour *other) {}\n"
                     "    void update(Agent *me, const Sums *sums) {\n"
                     "        if (me->parameters.stray > 0 && me->step == 1)\n"
                     "            *(volatile __global int *)(size_t)me->parameters.stray = 1;\n"
                     "    }\n");
}
