/* Scene files that change while the viewer runs. */
#include <stdio.h>

#include "desk.h"

/* As an editor saves: whole, by a rename. */
static void replace_text(const char *path, const char *text)
{
    write_text("next", text);
    ck_assert_int_eq(rename("next", path), 0);
}

TEST(an_edited_file_reaches_the_living_agents_and_a_broken_one_does_not)
{
    write_text("base.yaml", "kinds: {bird: {spawn.count: 50, speed.max: 9}}\n");
    write_text("top.yaml", "extends: base.yaml\n");
    const command viewer = OPEN_VIEWER("top.yaml", "--set=speed.min=1");
    send_input("key period");
    await_title(viewer, "paused at step 1 ");

    replace_text("base.yaml", "kinds: {bird: {spawn.count: 50, sped.max: 4}}\n");
    await_complaint(viewer, "base.yaml:1:");
    ck_assert_double_eq(saved_knob(viewer, "kinds.bird.speed.max"), 9);

    replace_text("base.yaml", "kinds: {bird: {spawn.count: 50, speed: {min: 3, max: 4}}}\n");
    send_input("key period");
    await_title(viewer, "paused at step 2 ");
    ck_assert_double_eq(saved_knob(viewer, "kinds.bird.speed.max"), 4);
    ck_assert_double_eq(saved_knob(viewer, "kinds.bird.speed.min"), 1);

    replace_text("top.yaml", "kinds: {fish: {spawn.count: 8}}\n");
    await_title(viewer, "paused at step 0 ");
    ck_assert_double_eq(json_number(viewer_quit(viewer).out, "agents"), 8);
}
