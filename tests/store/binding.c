/* The caller's columns: what is listed, and what is refused. */
#include <math.h>

#include "support/worlds.h"

static const char two_boids[] = "kinds.boid.spawn.count: 2";

TEST(the_columns_are_listed_with_exact_types_and_each_can_be_read)
{
    throng_world *world = make_world(two_boids);
    throng_column_info columns[64] = {{0}};
    const uint32_t count = throng_columns(world, NULL, 0);
    ck_assert_uint_eq(throng_columns(world, columns, 1), count);
    ck_assert_ptr_null(columns[1].name);
    throng_columns(world, columns, COUNT_OF(columns));
    const char *listed = "";
    for (uint32_t i = 0; i < count; i++) {
        static const char *const types[] = {"", "f32", "f64", "u32", "u64"};
        listed = format_text("%s %s:%s:%s", listed, columns[i].name, types[columns[i].type],
                             columns[i].writable ? "w" : "r");
        uint64_t values[2];
        const throng_output output = {columns[i].name, values, sizeof *values, columns[i].type};
        ASSERT_WORLD_OK(world, throng_read(world, NULL, 2, &output, 1));
    }
    ASSERT_CONTAINS(listed, " id:u64:r x:f64:w y:f64:w z:f64:w vx:f32:w vy:f32:w vz:f32:w kind:u32:w "
                            "neighbours:u32:r");
    ASSERT_CONTAINS(listed, " tag:u64:w");
    throng_world_destroy(world);
}

static const double reals[6] = {0};
static const uint64_t wholes[2] = {0};

static const struct {
    throng_input input;
    const char *message;
} bad_inputs[] = {
    {{"x", (const double[]){0, NAN}, 8, THRONG_F64}, "x[1]: nan is not a finite"},
    {{"velocity", (const float[]){0, 0, 0, 0, -INFINITY, 0}, 12, THRONG_F32}, "vy[1]: -inf is not a finite"},
    {{"z", (const double[]){0, 1e300}, 8, THRONG_F64}, "z[1]: 1e+300 is beyond the limit"},
    {{"kind", (const uint32_t[]){0, 1}, 4, THRONG_U32}, "kind[1]: 1 is beyond the limit of 0"},
    {{"kind", (const uint64_t[]){0, 1ULL << 32}, 8, THRONG_U64}, "kind[1]: 4294967296 is beyond"},
    {{"kind", reals, 8, THRONG_F64}, "kind: the type must be THRONG_U32 or THRONG_U64"},
    {{"x", wholes, 8, THRONG_U64}, "x: the type must be THRONG_F32 or THRONG_F64"},
    {{"x", reals, 8, 0}, "x: the type must be"},
    {{"id", wholes, 8, THRONG_U64}, "id: cannot be written"},
    {{"neighbours", wholes, 8, THRONG_U64}, "neighbours: cannot be written"},
    {{"positon", reals, 24, THRONG_F64}, "positon: no such column; the nearest is 'position'"},
    {{".slot", wholes, 8, THRONG_U64}, ".slot: no such column"},
    {{"position", reals, 8, THRONG_F64}, "position: a stride of 8 bytes is less than the 24"},
    {{"tag", wholes, 8, THRONG_U64}, "tag: is given twice"},
    {{"x", NULL, 8, THRONG_F64}, "x: the data is NULL"},
    {{NULL, reals, 8, THRONG_F64}, "name is NULL"},
};

TEST(a_bad_input_is_refused_by_name_and_nothing_changes)
{
    throng_world *world = make_world(two_boids);
    throng_world *untouched = make_world(two_boids);
    for (size_t i = 0; i < COUNT_OF(bad_inputs); i++) {
        const throng_input inputs[] = {{"tag", &(uint64_t){9}, 0, THRONG_U64}, bad_inputs[i].input};
        ck_assert_int_eq(throng_write(world, NULL, 2, inputs, 2), THRONG_BAD_INPUT);
        ASSERT_CONTAINS(throng_world_error(world), bad_inputs[i].message);
        ck_assert_int_eq(throng_spawn(world, 2, inputs, 2, NULL), THRONG_BAD_INPUT);
        ASSERT_CONTAINS(throng_world_error(world), bad_inputs[i].message);
    }
    ck_assert_uint_eq(spawn_agent(world, (agent){0}), spawn_agent(untouched, (agent){0}));
    ck_assert_uint_eq(hash_of(world), hash_of(untouched));
    throng_world_destroy(world);
    throng_world_destroy(untouched);
}

TEST(a_bad_output_is_refused_by_name_and_nothing_is_filled)
{
    throng_world *world = make_world(two_boids);
    uint64_t values[4] = {0};
    const struct {
        throng_output output;
        const char *message;
    } bad_outputs[] = {
        {{"id", values, 4, THRONG_U32}, "id: the type must be THRONG_U64"},
        {{"tag", values, 4, THRONG_U32}, "tag: the type must be THRONG_U64"},
        {{"x", values, 0, THRONG_F32}, "x: a stride of 0 bytes"},
        {{"neighbors", values, 4, THRONG_U32}, "the nearest is 'neighbours'"},
    };
    for (size_t i = 0; i < COUNT_OF(bad_outputs); i++) {
        const throng_output outputs[] = {{"y", values + 2, 8, THRONG_F64}, bad_outputs[i].output};
        ck_assert_int_eq(throng_read(world, NULL, 2, outputs, 2), THRONG_BAD_INPUT);
        ASSERT_CONTAINS(throng_world_error(world), bad_outputs[i].message);
    }
    ck_assert_int_eq(throng_read(world, NULL, 1, &(throng_output){"x", values, 8, THRONG_F64}, 1),
                     THRONG_BAD_INPUT);
    ASSERT_CONTAINS(throng_world_error(world), "all 2 agents");
    ck_assert_uint_eq(values[0] | values[1] | values[2] | values[3], 0);
    throng_world_destroy(world);
}
