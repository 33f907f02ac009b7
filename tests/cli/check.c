/* throng check. */
#include <math.h>

#include "output_checks.h"

/* Agents that fly straight on, so that the effect of a change is known. */
static void write_scene(double step_rate, int seed)
{
    write_text("mine.yaml", format_text("world: {step_rate: %g, seed: %d}\n"
                                        "kinds: {boid: {spawn.count: 400, acceleration.max: 0,\n"
                                        "               speed: {min: 6, max: 6}}}\n",
                                        step_rate, seed));
}

TEST(every_built_in_scene_has_a_record_and_gives_its_bits)
{
    const command_result result = RUN_THRONG("check", "--json");
    if (strstr(result.out, "\"ieee\": false"))
        SKIP("the device claims no IEEE arithmetic, and so promises no bits");
    ck_assert_msg(result.status == 0, "after a deliberate change, run ./dev record:\n%.1500s%.1500s",
                  result.err, result.out);
    for (uint32_t i = 0; throng_builtin_scene(i); i++)
        ASSERT_CONTAINS(result.out,
                        format_text("{\"name\": \"%s\", \"identical\": true}", throng_builtin_scene(i)));
}

TEST(a_difference_is_placed_in_its_stage_and_sized)
{
    write_scene(60, 1);
    OUTPUT_OF("check", "mine.yaml", "--record", ".");
    ASSERT_CONTAINS(OUTPUT_OF("check", "mine.yaml", "--against", ".", "--quick"), "is bit-identical");

    write_scene(60.06, 1);
    command_result result = RUN_THRONG("check", "mine.yaml", "--against", ".", "--json");
    ASSERT_EXIT(result, 1);
    ASSERT_CONTAINS(result.out, "\"agents\": 400, \"step\": 1, \"stage\": \"flock\"");
    ck_assert_ptr_null(strstr(result.out, "\"vx\""));
    const double found = hypot(hypot(json_number(result.out, "x"), json_number(result.out, "y")),
                               json_number(result.out, "z"));
    ck_assert_double_eq_tol(log2(found), log2(6 / 60.0 - 6 / 60.06), 1);

    write_scene(60, 2);
    result = RUN_THRONG("check", "mine.yaml", "--against", ".", "--quick");
    ASSERT_EXIT(result, 1);
    ASSERT_CONTAINS(result.out, "DIFFERS first in stage 'spawn' of step 0");
}

TEST(a_record_that_is_missing_cut_or_no_record_never_passes)
{
    write_scene(60, 1);
    assert_bad_input(RUN_THRONG("check", "mine.yaml"), "has no record");
    assert_bad_input(RUN_THRONG("check", "mine.yaml", "--against", "."), "cannot read ./mine.txt");
    assert_bad_input(RUN_THRONG("check", "--record", ".", "--quick"), "compares nothing");
    OUTPUT_OF("check", "mine.yaml", "--record", ".");
    const char *record = read_text("mine.txt");
    write_bytes("mine.txt", record, strlen(record) - 5);
    const command_result result = RUN_THRONG("check", "mine.yaml", "--against", ".");
    ASSERT_EXIT(result, 1);
    ASSERT_CONTAINS(result.out, "DIFFERS after 40 steps");
    write_text("mine.txt", "");
    assert_bad_input(RUN_THRONG("check", "mine.yaml", "--against", "."), "is not a record");
}
