/* Keys, clicks and drags, sent through a real X server. */
#include <math.h>

#include "desk.h"

#define HEADLESS_HASH(...) json_string(OUTPUT_OF("run", __VA_ARGS__, "--json"), "state_hash")

/* Where the panels' parts are. Once a name is typed in the filter, its knob is in the first row. */
enum { FILTER_X = 600, FILTER_Y = 28, ROW_Y = 72, TICK_X = 482, SLIDER_X = 606, SLIDER_WIDTH = 143 };
enum { SAVE_X = 520, SAVE_Y = 372, FIELD_X = 200, SCENE_Y = 28, AGENTS_Y = 53, SEED_Y = 78 };

static void find_knob(const char *name)
{
    send_input("mousemove %d %d click 1 type %s", FILTER_X, FILTER_Y, name);
    send_input("key Return");
}

static void drag(int from_x, int from_y, int to_x, int to_y)
{
    send_input("mousemove %d %d mousedown 1 mousemove %d %d mouseup 1", from_x, from_y, to_x, to_y);
}

TEST(a_user_pauses_steps_tunes_saves_and_loads)
{
    const command viewer = OPEN_VIEWER("flock", "--agents=200");
    send_input("key period period period");
    await_title(viewer, "paused at step 3 ");

    /* The slider spans 0 to 50 m/s. */
    find_knob("speed.max");
    drag(SLIDER_X + SLIDER_WIDTH / 5, ROW_Y, SLIDER_X + 8, ROW_Y);
    const double limit = saved_knob(viewer, "kinds.boid.speed.max");
    ck_assert_msg(limit > 0 && limit < 2, "the slider gave %g", limit);
    OUTPUT_OF("run", "flock", "--agents=200", "--steps=3", "--save=headless");
    const char *expected =
        HEADLESS_HASH("--load=headless", "--steps=2", format_text("--set=speed.max=%.17g", limit));
    ck_assert_str_ne(expected, HEADLESS_HASH("--load=headless", "--steps=2"));

    send_input("key space");
    await_title(viewer, "^flock - Throng");
    send_input("sleep 0.1 key space period");
    await_title(viewer, "paused at step ([4-9]|[0-9][0-9]+) ");
    send_input("mousemove %d %d click 1 key F9 period period", TICK_X, ROW_Y);
    ck_assert_str_eq(json_string(viewer_quit(viewer).out, "state_hash"), expected);
}

TEST(overrides_are_typed_cleared_saved_and_kept_by_a_restart)
{
    const command viewer = OPEN_VIEWER("flock", "--agents=200", "--set=speed.min=1");
    find_knob("speed.m");
    send_input("mousemove %d %d click 1", TICK_X, ROW_Y);
    send_input("mousemove %d %d click 3 key Shift_L Shift_L type 7.25", SLIDER_X + 20, ROW_Y + 25);
    send_input("key Return mousemove %d %d click 1 key ctrl+a type 90", FIELD_X, AGENTS_Y);
    send_input("mousemove %d %d click 1 key ctrl+a type 5", FIELD_X, SEED_Y);
    send_input("key Return mousemove %d %d click 1 key period", SAVE_X, SAVE_Y);
    const char *json = viewer_quit(viewer).out;

    const char *layer = read_text("flock-tuned.yaml");
    ASSERT_CONTAINS(layer, "extends: \"flock\"");
    ASSERT_CONTAINS(layer, "7.25");
    ck_assert_ptr_null(strstr(layer, "min"));
    ASSERT_CONTAINS(layer, "seed: 5");
    ck_assert_double_eq(json_number(json, "agents"), 90);
    ck_assert_str_eq(json_string(json, "state_hash"), HEADLESS_HASH("flock-tuned.yaml", "--steps=1"));
}

TEST(the_picker_opens_a_file_and_survives_a_bad_one)
{
    write_text("few.yaml", "kinds: {bird: {spawn.count: 7}}\n");
    const command viewer = OPEN_VIEWER("flock", "--agents=200");
    int scenes = 0;
    while (throng_builtin_scene((uint32_t)scenes))
        scenes++;
    for (int attempt = 0; attempt < 2; attempt++) {
        send_input("mousemove %d %d click 1 key Shift_L mousemove %d %d click 1 key ctrl+a type %s", FIELD_X,
                   SCENE_Y, FIELD_X, SCENE_Y + 30 + 19 * scenes, attempt == 0 ? "missing.yaml" : "few.yaml");
        send_input("key Return");
    }
    await_title(viewer, "^few, paused");
    const command_result result = viewer_quit(viewer);
    ASSERT_CONTAINS(result.err, "missing.yaml");
    ck_assert_double_eq(json_number(result.out, "agents"), 7);
}

/* From 20 m, with a view of 40 degrees over the window's height. */
static const double pixels_a_metre = VIEW_HEIGHT / 2.0 / 0.36397 / 20;

TEST(a_click_inspects_the_agent_under_it_after_the_camera_has_moved)
{
    write_text("three.csv", "x,y,z\n-5,0,0\n0,0,0\n0,0,-5\n");
    const command viewer = OPEN_VIEWER("flock", "--start=three.csv", "--no-panels", "--overlays=velocity",
                                       "--camera=0,0,20,0,0,0");
    /* A quarter turn puts -Z on the right, and the pan then moves all down. */
    drag(300, 50, 150, 50);
    send_input("mousedown 3 mousemove 150 110 mouseup 3");
    send_input("mousemove %d %d click 1", VIEW_WIDTH / 2 + (int)(5 * pixels_a_metre), VIEW_HEIGHT / 2 + 60);
    throng_world *world = saved_world(viewer);
    const char *json = viewer_quit(viewer).out;
    ck_assert_double_eq(json_number(json, "lines"), 5); /* its arrow alone, though no step has been taken */
    const throng_id inspected = (throng_id)json_number(json, "inspected");
    double z = 0;
    ASSERT_WORLD_OK(world,
                    throng_read(world, &inspected, 1, &(throng_output){"z", &z, sizeof z, THRONG_F64}, 1));
    ck_assert_double_eq(z, -5);
    throng_world_destroy(world);
}

TEST(a_target_follows_a_drag)
{
    const command viewer = OPEN_VIEWER("bees", "--no-panels", "--camera=0,30,20,-16,8,0");
    drag(VIEW_WIDTH / 2, VIEW_HEIGHT / 2, VIEW_WIDTH / 2 + 110, VIEW_HEIGHT / 2);
    send_input("keydown shift mousedown 1 mousemove_relative -- 0 -50 mouseup 1 keyup shift");
    throng_world *world = saved_world(viewer);
    viewer_quit(viewer);
    double at[3];
    ASSERT_WORLD_OK(world, throng_targets_read(world, NULL, 1, at));
    ck_assert_double_eq_tol(at[0], -16 + 110 / pixels_a_metre, 0.05);
    ck_assert_double_eq_tol(at[1], 10, 0.1);
    ck_assert_double_eq_tol(at[2], 0, 0.05);
    throng_world_destroy(world);
}

TEST(the_squad_panel_alerts_one_chosen_member)
{
    enum { ALERT_X = 676, LAST_MEMBER_Y = 226, GUARD_COUNT = 6 };
    const command viewer = OPEN_VIEWER("guards", "--inspect=1");
    send_input("mousemove %d %d click 1", ALERT_X, LAST_MEMBER_Y);
    throng_world *world = saved_world(viewer);
    throng_belief held[GUARD_COUNT];
    uint32_t counts[GUARD_COUNT];
    ASSERT_WORLD_OK(world, throng_read_beliefs(world, NULL, GUARD_COUNT, 1, held, counts));
    for (uint32_t i = 0; i < GUARD_COUNT; i++)
        ck_assert_uint_eq(counts[i], i == GUARD_COUNT - 1);
    ck_assert_uint_eq(held[GUARD_COUNT - 1].threat, THRONG_THREAT_MEDIUM);
    throng_world_destroy(world);
    viewer_quit(viewer);
}
