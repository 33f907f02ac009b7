/* OBJ files, as tools and people save them. */
#include <stdio.h>

#include "support/levels.h"

#define CORNERS "v 0 0 0\nv 0 0 2\nv 3 0 2\nv 3 0 0\n"

TEST(a_quad_loads_as_drawn_however_it_is_saved)
{
    static const char *const texts[] = {
        CORNERS "f 1 2 3 4\n",
        CORNERS "f 1 2 3 4",
        CORNERS "f -4 -3 -2\nf -4 -2 -1\n",
        CORNERS "vt 0 0\nvn 0 1 0\ng floor\ns 1\nf 1/1/1 2/1/1 3/1/1 4/1/1\nl 1 2\np 3\n",
        "v 0 0 0\r\nv 0 0 2\r\nv 3 0 2\r\nv 3 0 0\r\nf 1 2 3 4\r\n",
        "v\t0\t0\t0\nv  0 0 2 \nv 3.0 0 2e0\nv +3 -0 0\n\nf 1 2 3 4 \n\n",
        "mtllib absent.mtl\n" CORNERS "usemtl stone\nf 1 2 3 4\n",
        "\xEF\xBB\xBF" CORNERS "f 1 2 3 4\n",
        "  v 0 0 0\n  v 0 0 2\n\tv 3 0 2\n  v 3 0 0\n  f 1 2 3 4\n",
        "# caf\xE9\n" CORNERS "f 1 2 3 4 # the floor\n",
        CORNERS "f 1 2\\\n 3 4\n",
        "v .0 0 0\nv 0 0 2. 1\nv 3,0 0 2 1 1 1\nv .3e1 0 0 1 1 1 0.5\nf 1 2 3 4\nf 1 3\n\x1A",
        "f 1//1 2//1 3//1 4//1\rv 0 0 0\rv 0 0 2\rv 3 0 2\rv 3 0 \\\r0\ro empty\r",
        CORNERS "f 1 1 1\nf 1 2 2\nf 1 2 3 4\n",
    };
    throng_world *world = make_world("{}");
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        ck_assert_msg(replace_with_file(world, i % 2 ? "a floor.OBJ" : "floor.obj", texts[i]) == THRONG_OK,
                      "%zu: %s", i, throng_world_error(world));
        check_floor(world, 6);
    }
    throng_world_destroy(world);
}

TEST(concave_faces_keep_their_outline_from_any_first_corner)
{
    /* A dart, a comb with corners in line, and a square whose hole is bridged to its edge. */
    static const struct {
        double area;
        int count;
        int corners[12][2];
    } faces[] = {
        {4, 4, {{0, 0}, {2, 3}, {4, 0}, {2, 1}}},
        {9.5, 10, {{0, 0}, {0, 3}, {1, 3}, {1, 1}, {3, 1}, {3, 3}, {4, 3}, {5, 1}, {4, 0}, {2, 0}}},
        {8, 10, {{0, 0}, {0, 3}, {3, 3}, {3, 0}, {0, 0}, {1, 1}, {2, 1}, {2, 2}, {1, 2}, {1, 1}}},
    };
    throng_world *world = make_world("{}");
    for (size_t i = 0; i < COUNT_OF(faces); i++)
        for (int first = 0; first < faces[i].count; first++) {
            const char *text = "";
            const char *face = "f";
            for (int corner = 0; corner < faces[i].count; corner++) {
                text = format_text("%sv %d 0 %d\n", text, faces[i].corners[corner][0],
                                   faces[i].corners[corner][1]);
                face = format_text("%s %d", face, 1 + (first + corner) % faces[i].count);
            }
            ASSERT_WORLD_OK(world, replace_with_file(world, "face.obj", format_text("%s%s\n", text, face)));
            check_floor(world, faces[i].area);
        }
    throng_world_destroy(world);
}

TEST(knobs_handle_centimetres_and_z_up_and_a_warning_suggests_them)
{
    write_text("hall.obj", "v 0 0 100\nv 4000 0 100\nv 4000 2000 100\nv 0 2000 100\nf 1 2 3 4\n");
    throng_world *world = make_world("level: {file: hall.obj, scale: 0.01, up: z}");
    check_floor(world, 800);
    ck_assert(part_at(world, 0).low[1] == 1 && part_at(world, 0).low[2] == -20);
    ck_assert_int_eq(remove("hall.obj"), 0);
    set_world_knob(world, "speed.max", "3"); /* which must not read the file again */
    throng_world_destroy(world);

    write_text("hall.obj", "v 0 0 100\nv 4000 0 100\nv 4000 2000 100\nv 0 2000 100\nf 1 2 3 4\n");
    const command_result result =
        RUN_THRONG("run", "flock", "--agents", "10", "--steps", "1", "--level", "hall.obj");
    ASSERT_EXIT(result, 0);
    ASSERT_CONTAINS(result.err, "set level.scale to 0.01");
    ASSERT_CONTAINS(result.err, "set level.up to z");
}

TEST(a_missing_empty_or_damaged_mesh_is_refused_with_the_cause)
{
    static const char *const files[][3] = {
        {"absent.obj", NULL, "absent.obj: cannot read: No such file"},
        {".", NULL, "Is a directory"},
        {"empty.obj", "", "empty.obj: the file is empty"},
        {"points.obj", CORNERS, "points.obj: the mesh has no triangles"},
        {"lines.obj", CORNERS "l 1 2 3\n", "lines.obj: the mesh has no triangles"},
        {"flat.obj", CORNERS "f 1 2 2\n", "flat.obj: none of the mesh's 1 triangles has any area"},
        {"index.obj", CORNERS "f 1 2 9\n",
         "index.obj: line 5: a face names vertex 9, and the file has 1 to 4"},
        {"zero.obj", CORNERS "f 0 1 2\n", "line 5: a face names vertex 0"},
        {"back.obj", CORNERS "f 1 2 -5\n", "line 5: a face names vertex -5"},
        {"word.obj", CORNERS "f 1 2 3x\n", "line 5: a face's corner is not a whole number"},
        {"cut.obj", CORNERS "f 1 2 3\r\nf 1 3", "line 6: the file is cut short"},
        {"short.obj", "v 1 2\n" CORNERS "f 1 2 3\n", "line 1: a vertex needs three coordinates"},
        {"letter.obj", CORNERS "v 1 x 2\nf 1 2 3\n", "line 5: a vertex's coordinate is not a number"},
        {"headless.obj", "1 1 1\n" CORNERS "f 1 2 3\n", "line 1: this is no OBJ statement"},
        {"nan.obj", CORNERS "v 1 nan 1\nf 1 2 5\n", "coordinates must be numbers"},
    };
    throng_world *world = make_world("{}");
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        ck_assert_msg(replace_with_file(world, files[i][0], files[i][1]) == THRONG_BAD_INPUT, "%s",
                      files[i][0]);
        ASSERT_CONTAINS(throng_world_error(world), files[i][2]);
    }
    write_bytes("wide.obj", "v\0 \0", 4);
    ck_assert_int_eq(replace_with_file(world, "wide.obj", NULL), THRONG_BAD_INPUT);
    ASSERT_CONTAINS(throng_world_error(world), "UTF-16");
    throng_world_destroy(world);
    const command_result result = RUN_THRONG("run", "flock", "--level", "empty.obj");
    ASSERT_EXIT(result, 2);
    ASSERT_CONTAINS(result.err, "empty.obj: the file is empty");
}
