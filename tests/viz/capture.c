/* Screenshots, frames, and what the viewer says when it cannot start. */
#include <stb_image.h>

#include "desk.h"

typedef struct image {
    int width, height;
    uint8_t *pixels;
} image;

static image read_image(const char *path)
{
    image read = {0};
    uint8_t *pixels = stbi_load(path, &read.width, &read.height, NULL, 3);
    ck_assert_msg(pixels, "%s is not an image", path);
    const size_t bytes = 3 * (size_t)read.width * (size_t)read.height;
    read.pixels = memcpy(test_memory(bytes), pixels, bytes);
    stbi_image_free(pixels);
    return read;
}

/* The backdrop is dark and nearly grey. */
static bool is_vivid(const image *picture, int x, int y)
{
    const uint8_t *pixel = picture->pixels + 3 * (y * picture->width + x);
    return abs(pixel[0] - pixel[1]) + abs(pixel[1] - pixel[2]) + abs(pixel[2] - pixel[0]) > 90;
}

static int vivid_in_column(const image *picture, int x)
{
    int count = 0;
    for (int y = 0; y < picture->height; y++)
        count += is_vivid(picture, x, y);
    return count;
}

TEST(a_viewed_run_has_the_hash_of_a_headless_one)
{
    desk_open();
    const char *overlays = "";
    for (uint32_t i = 0; throng_overlay(i); i++)
        overlays = format_text("%s%s%s", overlays, i ? "," : "", throng_overlay(i)->name);
    const char *json = output_of(RUN_VIEWER("bees", "--steps=40", "--every=8", "--size=320x200", "--overlays",
                                            overlays, "--frames=film", "--json"));
    ck_assert_str_eq(json_string(json, "state_hash"),
                     json_string(OUTPUT_OF("run", "bees", "--steps=40", "--json"), "state_hash"));
    ck_assert_double_gt(json_number(json, "lines"), 1000);

    const image first = read_image("film/frame-00000.png"), last = read_image("film/frame-00005.png");
    ck_assert(memcmp(first.pixels, last.pixels, (size_t)3 * 320 * 200) != 0);
    ck_assert(!file_exists("film/frame-00006.png"));
    assert_bad_input(RUN_VIEWER("bees", "--frames=film"), "holds frames already");
}

/* Also 10,000 km out, where a float cannot tell its tip from its tail. */
LOOP_TEST(a_screenshot_shows_an_agent_where_it_is_and_pointing_where_it_goes, 2)
{
    desk_open();
    const double x = _i * 1e7;
    write_text("one.csv", format_text("x,y,z,vx,vy,vz\n%.1f,0,0,5,0,0\n", x));
    output_of(RUN_VIEWER("flock", "--start=one.csv", "--steps=0", "--size=600x200", "--no-panels",
                         "--overlays=none", format_text("--camera=0,89,4,%.1f,0,0", x - 1),
                         "--screenshot=shot.png"));
    /* It is 1 m long, at 69 pixels a metre. */
    const image shot = read_image("shot.png");
    ck_assert(shot.width == 600 && shot.height == 200);
    ck_assert(is_vivid(&shot, 369, 100));
    ck_assert_int_eq(vivid_in_column(&shot, 328) + vivid_in_column(&shot, 410), 0);
    ck_assert_int_gt(vivid_in_column(&shot, 352), 2 * vivid_in_column(&shot, 392));
}

TEST(draw_calls_stay_few_and_far_agents_become_dots)
{
    desk_open();
    const char *json = output_of(RUN_VIEWER("flock", "--agents=40000", "--steps=1", "--every=1",
                                            "--size=320x200", "--camera=0,0,60", "--json"));
    ck_assert_double_le(json_number(json, "draw_calls"), 5);
    ck_assert(json_number(json, "figures") > 0 && json_number(json, "dots") > json_number(json, "figures"));
    ck_assert_double_lt(json_number(json, "uploaded_bytes"), 20 * 40000);
}

static double lines_drawn(const char *last_option)
{
    return json_number(output_of(RUN_VIEWER("crowded.yaml", "--steps=0", "--json", last_option)), "lines");
}

TEST(a_vast_overlay_goes_off_unless_it_was_asked_for_and_the_others_stay)
{
    desk_open();
    FILE *scene = fopen("crowded.yaml", "w");
    fputs("bounds.type: wrap\nkinds.boid: {}\n", scene);
    for (int actor = 0; actor < 2000; actor++)
        fprintf(scene, "actors.a%d: {}\n", actor);
    fclose(scene);
    ck_assert_double_eq(lines_drawn(NULL), 12); /* the box */
    ck_assert_double_gt(lines_drawn("--overlays=actors"), 65536);
}

TEST(with_no_display_or_an_old_opengl_it_points_to_the_command)
{
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    command_result result = RUN_VIEWER("bees");
    ASSERT_EXIT(result, 1);
    ASSERT_CONTAINS(result.err, "no display");
    ASSERT_CONTAINS(result.err, "throng run");

    desk_open();
    setenv("MESA_GL_VERSION_OVERRIDE", "2.1", 1);
    result = RUN_VIEWER("bees", "--screenshot=shot.png");
    ASSERT_EXIT(result, 1);
    ASSERT_CONTAINS(result.err, "OpenGL 3.3");
    ASSERT_CONTAINS(result.err, "throng run");
    ck_assert(!file_exists("shot.png"));
}

TEST(bad_options_are_refused_before_a_window_opens)
{
    unsetenv("DISPLAY");
    write_text("scene.yaml", "extends: bees\n");
    assert_bad_input(RUN_VIEWER("beez"), "built-in scenes");
    assert_bad_input(RUN_VIEWER("bees", "extra"), "throng-view --help");
    assert_bad_input(RUN_VIEWER("bees", "--size=0x600"), "--size");
    assert_bad_input(RUN_VIEWER("bees", "--scale=nan"), "--scale");
    assert_bad_input(RUN_VIEWER("bees", "--camera=1,2,-3"), "--camera");
    assert_bad_input(RUN_VIEWER("bees", "--overlays=bounds,velocty"), "velocity");
    assert_bad_input(RUN_VIEWER("bees", "--follow"), "--inspect");
    assert_bad_input(RUN_VIEWER("bees", "--screenshot=no/folder.png"), "cannot write");
    assert_bad_input(RUN_VIEWER("scene.yaml", "--screenshot=scene.yaml"), "would replace");
    assert_bad_input(RUN_VIEWER("scene.yaml", "--snapshot=scene.yaml"), "not a Throng snapshot");
    assert_bad_input(RUN_VIEWER("bees", "--frames=scene.yaml"), "cannot write frames");
}
