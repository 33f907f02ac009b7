/* Debug drawing, and agents in words. */
#include <math.h>

#include "support/worlds.h"

enum { ROOM = 20000 };

static uint32_t draw(throng_world *world, const char *overlay, throng_id id, throng_draw_line *lines)
{
    uint32_t count = 0;
    ASSERT_WORLD_OK(world, throng_draw(world, &overlay, 1, id, lines, ROOM, &count));
    return count;
}

TEST(neighbour_radius_traces_the_cone_that_an_agent_sees)
{
    throng_world *world = make_world("kinds: {boid: {neighbours: {radius: 7, field_of_view: 120}}}");
    const agent one = {.position = {100001, 2, 3}, .velocity = {0, -3, 4}};
    const throng_id id = spawn_agent(world, one);
    spawn_agent(world, (agent){.position = {100050, 0, 0}});
    throng_draw_line *lines = test_memory(ROOM * sizeof *lines);
    const uint32_t count = draw(world, "neighbour_radius", id, lines);
    double least_cosine = 1;
    for (uint32_t i = 0; i < count; i++) {
        const double *end = lines[i].to, reach = distance_between(end, one.position);
        if (reach == 0)
            continue;
        ck_assert_double_eq_tol(reach, 7, 1e-6);
        least_cosine = fmin(least_cosine, (-3 * (end[1] - 2) + 4 * (end[2] - 3)) / (5 * 7));
    }
    ck_assert_double_eq_tol(least_cosine, 0.5, 1e-6);
    ck_assert_uint_eq(draw(world, "neighbour_radius", 0, lines), 2 * count);
    throng_world_destroy(world);
}

TEST(drawing_is_bounded_and_changes_nothing)
{
    const char *scene = "bounds.type: wrap\nkinds: {boid: {spawn.count: 1000}}";
    throng_world *world = make_world(scene), *unseen = make_world(scene);
    throng_draw_line *lines = test_memory(ROOM * sizeof *lines);
    for (uint32_t i = 0; throng_overlay(i); i++) {
        draw(world, throng_overlay(i)->name, 0, lines);
        run_steps(world, 1);
        run_steps(unseen, 1);
    }
    ck_assert_uint_eq(hash_of(world), hash_of(unseen));
    ck_assert_uint_eq(draw(world, "velocity", 0, lines), 5 * THRONG_DRAWN_AGENTS);

    throng_draw_line few[15];
    uint32_t count = 0;
    ASSERT_WORLD_OK(world, throng_draw(world, (const char *[]){"bounds", "velocity"}, 2, 0, few, 15, &count));
    ck_assert(count == 15 && few[11].overlay == 0 && few[12].overlay == 1);
    ck_assert_double_eq(distance_between(few[11].from, few[11].to), 100);

    ASSERT_STATUS(throng_draw(world, (const char *[]){"bonds"}, 1, 0, few, 15, &count), THRONG_BAD_INPUT, "");
    ASSERT_CONTAINS(throng_world_error(world), "'bonds' is not an overlay; there are bounds, ");
    ASSERT_STATUS(throng_draw(world, NULL, 0, UINT64_MAX, few, 15, &count), THRONG_STALE_ID, "");
    throng_world_destroy(world);
    throng_world_destroy(unseen);
}

TEST(agent_is_described_in_whole_lines_with_labels)
{
    throng_world *world = make_world("kinds: {boid: {}, hawk: {}}");
    const throng_id id = spawn_agent(world, (agent){{1, 2, 3}, {3, 0, 4}, .kind = 1, .tag = 77});
    char text[1000];
    ASSERT_WORLD_OK(world, throng_describe_agent(world, id, text, sizeof text));
    ASSERT_CONTAINS(text, "position: 1.00, 2.00, 3.00 m\n");
    ASSERT_CONTAINS(text, "speed: 5.00 m/s\nkind: hawk\n");
    ASSERT_CONTAINS(text, "tag: 77\n");
    ASSERT_WORLD_OK(world, throng_describe_agent(world, id, text, 25));
    ck_assert_str_eq(text, format_text("id: %llu\n", (unsigned long long)id));
    ASSERT_STATUS(throng_describe_agent(world, id + 1, text, sizeof text), THRONG_STALE_ID, "");

    ck_assert_str_eq(throng_column_label(world, "kind", 0), "boid");
    ck_assert(!throng_column_label(world, "kind", 2) && !throng_column_label(world, "x", 0) &&
              !throng_column_label(world, "absent", 0));
    throng_world_destroy(world);
}
