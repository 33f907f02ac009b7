/* The binary trajectories hold what the CSV does, where their formats' readers look for it. */
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "output_checks.h"

/* More than a page. */
enum { AGENTS = 17000, CSV_COLUMNS = 8 };

#define TRAJECTORY_RUN                                                                                       \
    "run", "flock", "--agents", "17000", "--seed", "9", "--steps", "4", "--every", "2", "--trajectory"

static const double *rows_of_csv(void)
{
    size_t rows = 0;
    const double *numbers = csv_numbers(OUTPUT_OF(TRAJECTORY_RUN, "-"), CSV_COLUMNS, &rows);
    ck_assert_uint_eq(rows, 3 * AGENTS);
    return numbers;
}

static void assert_agent_is(const double *row, const char *id, const char *position, const char *velocity)
{
    struct {
        uint64_t id;
        double position[3];
        float velocity[3];
    } read;
    memcpy(&read.id, id, sizeof read.id);
    memcpy(read.position, position, sizeof read.position);
    memcpy(read.velocity, velocity, sizeof read.velocity);
    bool same = (double)read.id == row[1];
    for (int axis = 0; axis < 3; axis++)
        same &= read.position[axis] == (float)row[2 + axis] && read.velocity[axis] == (float)row[5 + axis];
    if (!same)
        ck_abort_msg("agent %.0f differs at step %.0f", row[1], row[0]);
}

TEST(npy_is_an_array_of_records_with_its_scene_beside_it)
{
    enum { RECORD = 52 };
    const char *json = OUTPUT_OF(TRAJECTORY_RUN, "out.npy", "--json");
    size_t size = 0;
    const char *bytes = read_bytes("out.npy", &size);
    ck_assert_mem_eq(bytes, "\x93NUMPY\1\0", 8);
    const size_t start = 10 + (unsigned char)bytes[8] + 256U * (unsigned char)bytes[9];
    ck_assert(start % 64 == 0 && bytes[start - 1] == '\n');
    ASSERT_CONTAINS(bytes + 10, "{'descr': [('step', '<u8'), ('id', '<u8'), ('x', '<f8'), ('y', '<f8'), "
                                "('z', '<f8'), ('vx', '<f4'), ");
    ASSERT_CONTAINS(bytes + 10, " 51000,), }");
    ck_assert_uint_eq(size, start + 3 * AGENTS * RECORD);
    const double *rows = rows_of_csv();
    for (size_t i = 0; i < 3 * AGENTS; i++) {
        const char *record = bytes + start + i * RECORD;
        assert_agent_is(rows + i * CSV_COLUMNS, record + 8, record + 16, record + 40);
    }
    ck_assert_int_eq(bytes[size - RECORD], 4);
    ck_assert_str_eq(json_string(OUTPUT_OF("run", "out.npy.yaml", "--steps", "4", "--json"), "state_hash"),
                     json_string(json, "state_hash"));
}

static const char *vtk_array(const char *file, const char *declaration, uint64_t bytes)
{
    ASSERT_CONTAINS(file, declaration);
    const char *offset = strstr(strstr(file, declaration), "offset=\"") + strlen("offset=\"");
    const char *array = strstr(file, "\"raw\">\n_") + strlen("\"raw\">\n_") + strtoul(offset, NULL, 10);
    ck_assert_mem_eq(array, &bytes, sizeof bytes);
    return array + sizeof bytes;
}

TEST(pvd_lists_a_file_of_points_for_each_step_and_replaces_only_those)
{
    mkdir("a&b_steps", 0777);
    write_text("a&b_steps/step-000009.vtp", "of an earlier run");
    write_text("a&b_steps/notes.txt", "the user's");
    assert_bad_input(RUN_THRONG(TRAJECTORY_RUN, "a&b.pvd", "--columns", "w"), "no column");
    ck_assert(file_exists("a&b_steps/step-000009.vtp"));
    OUTPUT_OF(TRAJECTORY_RUN, "a&b.pvd");
    ck_assert(!file_exists("a&b_steps/step-000009.vtp") && file_exists("a&b_steps/notes.txt"));
    ASSERT_CONTAINS(read_text("a&b.pvd"), "timestep=\"4\" file=\"a&#38;b_steps/step-000004.vtp\"/>\n</Coll");
    ASSERT_CONTAINS(read_text("a&b.pvd.yaml"), "seed: 9");
    const char *file = read_text("a&b_steps/step-000004.vtp");
    const char *ids = vtk_array(file, "\"id\" type=\"UInt64\"", AGENTS * 8);
    const char *positions = vtk_array(file, "\"position\" type=\"Float64\"", AGENTS * 24);
    const char *velocities = vtk_array(file, "\"velocity\" type=\"Float32\"", AGENTS * 12);
    const double *rows = rows_of_csv() + 2 * AGENTS * CSV_COLUMNS;
    for (size_t i = 0; i < AGENTS; i++)
        assert_agent_is(rows + i * CSV_COLUMNS, ids + i * 8, positions + i * 24, velocities + i * 12);
    ck_assert_mem_eq(vtk_array(file, "\"connectivity\"", AGENTS * 4) + (AGENTS - 1) * 4,
                     &(int32_t){AGENTS - 1}, 4);
}

TEST(a_format_that_cannot_be_written_is_refused)
{
    assert_bad_input(RUN_THRONG(TRAJECTORY_RUN, "out.npz"), ".npy for NumPy");
    ck_assert_int_eq(symlink("/dev/null", "null.npy"), 0);
    assert_bad_input(RUN_THRONG(TRAJECTORY_RUN, "null.npy"), "needs a regular file");
    write_text("out_steps", "");
    assert_bad_input(RUN_THRONG(TRAJECTORY_RUN, "out.pvd"), "is in the way");
    ck_assert(!file_exists("out.pvd") && !file_exists("out.pvd.yaml"));
}
