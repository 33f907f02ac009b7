/* Reading --start files. */
#include "output_checks.h"

static const char *started_from(const char *content)
{
    write_still_scene("still.yaml");
    write_text("in.csv", content);
    return OUTPUT_OF("run", "still.yaml", "--start", "in.csv", "--steps", "0", "--trajectory", "-");
}

static const char *const saved_forms[] = {
    /* Excel's "CSV UTF-8" */
    "\xef\xbb\xbfX,Y,Z,VX,Kind,,\r\n1.5,2,-3,0.25,Hawk,,\r\n4,5,6,0,starling,,\r\n,,,,,,\r\n",
    /* where the comma is the decimal mark, with a title */
    "sep=;\nBirds, May;;;;\n\nx;y;z;vx;kind\n1,5;2;-3;0,25;hawk\n4;5;6;0;starling",
    /* tabs, old line endings, and kinds by number */
    "kind\tz\ty\tx\tvx\r1\t-3\t2\t1.5E+00\t.25\r0.0\t6\t5\t4\t0\r",
    /* quotes, spaces, and a column of notes */
    "\"x\", y,z,note,vx,kind\n\"1.5\", +2,-3,\"a, \"\"b\"\"\nc\",0.25, hawk\n\n4,5,6,,0,starling\n",
};

TEST(spreadsheet_files_read_like_a_clean_one)
{
    const char *clean = started_from("x,y,z,vx,kind\n1.5,2,-3,0.25,hawk\n4,5,6,0,starling\n");
    ASSERT_CONTAINS(clean, ",1.5,2,-3,0.25,0,0,hawk\n");
    ASSERT_CONTAINS(clean, ",4,5,6,0,0,0,starling\n");
    for (size_t i = 0; i < COUNT_OF(saved_forms); i++)
        ck_assert_str_eq(started_from(saved_forms[i]), clean);
}

/* The same numbers with an exponent and in quotes go the long way, through libcsv and strtod. */
TEST(plain_decimals_of_any_length_read_as_their_quoted_and_scientific_forms_do)
{
    enum { ROWS = 6000, ROW_BYTES = 100 };
    generator random = {4};
    char *plain = test_memory(ROWS * ROW_BYTES), *quoted = test_memory(ROWS * ROW_BYTES);
    char *ends[] = {stpcpy(plain, "x,y,z\r\n"), stpcpy(quoted, "x,y,z\n")};
    for (int i = 0; i < 3 * ROWS; i++) {
        char number[32];
        snprintf(number, sizeof number, "%.*f", (int)random_below(&random, 18),
                 random_between(&random, -30, 30));
        ends[0] += sprintf(ends[0], "%s%s", number, i % 3 < 2 ? "," : "\r\n");
        ends[1] += sprintf(ends[1], "\"%se0\"%s", number, i % 3 < 2 ? "," : "\n");
    }
    const char *read = started_from(plain);
    ck_assert(count_lines(read) == 1 + ROWS && strcmp(read, started_from(quoted)) == 0);
}

static const struct {
    const char *content, *message;
} faults[] = {
    {"", "in.csv: there is no header row"},
    {"1,2,3\n4,5,6\n", "in.csv:1: the header has no column 'x'"},
    {"x,y,height\n1,2,3\n", "in.csv:1: the header has no column 'z'"},
    {"x,y,z,X\n1,2,3,4\n", "in.csv:1: the header has two columns 'x'"},
    {"x,y,z\r\n1,2,3\r\n\r\n1,nan,3\r\n", "in.csv:4: y: 'nan' is not a finite number"},
    {"x,y,z\n1,2,3 m\n", "in.csv:2: z: '3 m' is not a finite number"},
    {"x,y,z\n1,2,-\n", "in.csv:2: z: '-' is not a finite number"},
    {"x,y,z\n1e999,2,3\n", "in.csv:2: x: 1e999 is outside the range"},
    {"x,y,z,vx\n1,2,3,\n", "in.csv:2: vx: the value is missing"},
    {"x,y,z\n1,5,2,5,3,5\n", "in.csv:2: the row has 6 fields and the header 3"},
    {"x;y;z\n1,234;2;3\n", "in.csv:2: x: the comma in '1,234' may mark decimals or thousands"},
    {"x;y;z\n1.5;2;3\n1,234;2;3\n", "in.csv:3: x: '1,234' has a ',' where a number on line 2 has a '.'"},
    {"x,y,z,note\n1,2,3,\"open\n4,5,6,a\n", "in.csv:2: field 4 opens a quote that is never closed"},
    {"x,y,z,kind\n1,2,3,hwak\n", "did you mean 'hawk'?"},
    {"x,y,z,kind\n1,2,3,2\n", "in.csv:2: kind: '2' is not one of the scene's kinds"},
    {"step,x,y,z\n0,1,2,3\n1,1,2,3\n", "in.csv:3: step: '1' follows '0'"},
};

LOOP_TEST(a_fault_is_refused_with_its_line_and_field, COUNT_OF(faults))
{
    write_still_scene("still.yaml");
    write_text("in.csv", faults[_i].content);
    assert_bad_input(RUN_THRONG("run", "still.yaml", "--start", "in.csv"), faults[_i].message);
}

TEST(utf_16_is_refused_with_the_mend)
{
    write_bytes("in.csv", "\xff\xfex\0,\0y\0,\0z\0\n\0", 14);
    assert_bad_input(RUN_THRONG("run", "flock", "--start", "in.csv"), "save it as CSV in UTF-8");
}

TEST(an_endless_row_is_refused)
{
    enum { BYTES = 1 << 20 };
    char *content = memset(test_memory(BYTES + 1), '1', BYTES);
    *stpcpy(content, "x,y,z\n1,2,") = '"';
    write_text("in.csv", content);
    assert_bad_input(RUN_THRONG("run", "flock", "--start", "in.csv"), "in.csv:2: the row is over the limit");
}

TEST(a_wrapped_box_grows_so_that_no_agent_is_moved)
{
    write_still_scene("still.yaml");
    write_text("in.csv", "x,y,z\n0,0,0\n300,-70,50\n");
    size_t rows = 0;
    const double *read =
        csv_numbers(OUTPUT_OF("run", "still.yaml", "--set", "bounds.type=wrap", "--start", "in.csv",
                              "--steps", "1", "--trajectory", "-", "--columns", "x,y,z"),
                    5, &rows);
    ck_assert_uint_eq(rows, 4);
    const double expected[] = {300, -70, 50};
    for (size_t axis = 0; axis < 3; axis++)
        ck_assert_double_eq_tol(read[3 * 5 + 2 + axis], expected[axis], 1e-4);
}
