/* What --trajectory, --every and --columns write. */
#include <math.h>
#include <stdio.h>

#include "output_checks.h"

TEST(rows_start_at_step_0_and_follow_every_and_columns)
{
    write_still_scene("still.yaml");
    write_text("in.csv", "x,y,z,vx,kind\n1,2,3,4,hawk\n-20,0,0,-1,starling\n");
    const char *text = OUTPUT_OF("run", "still.yaml", "--start", "in.csv", "--steps", "5", "--trajectory",
                                 "-", "--every", "2", "--columns", "kind, x");
    const char *const expected[] = {"step,id,kind,x\n", "hawk,1\n", "starling,-20\n", "hawk,3\n",
                                    "starling,-20.5\n", "hawk,5\n", "starling,-21\n"};
    ck_assert_uint_eq(count_lines(text), COUNT_OF(expected));
    for (size_t line = 0; line < COUNT_OF(expected); line++) {
        if (line > 0) {
            char *rest = NULL;
            ck_assert_uint_eq(strtoul(text, &rest, 10), (line - 1) / 2 * 2);
            text = strchr(rest + 1, ',') + 1;
        }
        ck_assert_mem_eq(text, expected[line], strlen(expected[line]));
        text += strlen(expected[line]);
    }
}

/* Powers of two and their neighbours have the least room for a short spelling. */
static float awkward_float(generator *random, int most_exponent)
{
    const float power =
        ldexpf(random_below(random, 2) ? 1 : -1, most_exponent - (int)random_below(random, 40));
    switch (random_below(random, 8)) {
    case 0:
        return power;
    case 1:
        return nextafterf(power, 0);
    default:
        return power * (float)random_between(random, 0.5, 1);
    }
}

TEST(floats_read_back_exactly)
{
    enum { AGENTS = 20000, ROW_BYTES = 160 };
    generator random = {11};
    float *values = test_memory(AGENTS * 6 * sizeof *values);
    char *start = test_memory(AGENTS * ROW_BYTES);
    char *end = stpcpy(start, "x,y,z,vx,vy,vz\n");
    for (size_t i = 0; i < AGENTS * 6; i++) {
        values[i] = awkward_float(&random, i % 6 < 3 ? 12 : 16);
        end += sprintf(end, "%.17g%c", values[i], i % 6 < 5 ? ',' : '\n');
    }
    write_text("in.csv", start);
    const char *text = OUTPUT_OF("run", "flock", "--set", "bounds.size=1e4,1e4,1e4", "--start", "in.csv",
                                 "--steps", "0", "--trajectory", "-");
    size_t rows = 0;
    const double *read = csv_numbers(text, 8, &rows);
    ck_assert_uint_eq(rows, AGENTS);
    for (size_t i = 0; i < AGENTS * 6; i++)
        if ((float)read[i / 6 * 8 + 2 + i % 6] != values[i])
            ck_abort_msg("%.9g came back as %.17g", values[i], read[i / 6 * 8 + 2 + i % 6]);
}

TEST(positions_on_a_map_keep_their_millimetres)
{
    write_text("in.csv", "x,y,z\n500000.123,12,6400000.456\n500010.789,13,6400020.001\n");
    size_t rows = 0;
    const double *read = csv_numbers(OUTPUT_OF("run", "flock", "--start", "in.csv", "--steps", "0",
                                               "--trajectory", "-", "--columns", "x,z"),
                                     4, &rows);
    ck_assert_uint_eq(rows, 2);
    ck_assert_double_eq_tol(read[2], 500000.123, 1e-4);
    ck_assert_double_eq_tol(read[3], 6400000.456, 1e-4);
    ck_assert_double_eq_tol(read[7], 6400020.001, 1e-4);
}

TEST(step_0_as_a_start_file_gives_the_same_run)
{
    const char *json = OUTPUT_OF("run", "flock", "--agents", "500", "--steps", "6", "--trajectory", "out.csv",
                                 "--every", "7", "--json");
    const char *size =
        strchr(strstr(OUTPUT_OF("explain", "flock", "--agents", "500", "--json"), "bounds.size"), '[');
    const char *same_box = format_text("bounds.size=%.*s", (int)strcspn(size, "]") + 1, size);
    const char *again =
        OUTPUT_OF("run", "flock", "--set", same_box, "--start", "out.csv", "--steps", "6", "--json");
    ck_assert_str_eq(json_string(again, "state_hash"), json_string(json, "state_hash"));
}
