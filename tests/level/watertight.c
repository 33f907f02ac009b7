/* No ray leaves a closed mesh, though it is aimed exactly at an edge or a corner. */
#include <math.h>

#include "support/levels.h"

enum { RAYS = 60000 };

static const struct {
    uint32_t shape;
    uint32_t sides;
    double extent[3];
    double centre[3];
    bool turned;
} shells[] = {
    {THRONG_SHAPE_BOX, 3, {2, 2, 2}, {0, 0, 0}, false},
    {THRONG_SHAPE_BOX, 3, {500, 0.1, 3}, {900, 20, -700}, true},
    {THRONG_SHAPE_SPHERE, 100, {7, 5, 3}, {10000, 0, 10000}, true},
    {THRONG_SHAPE_SPHERE, 16, {0.02, 0.02, 0.02}, {0, 0, 0}, false},
    {THRONG_SHAPE_CYLINDER, 300, {4, 60, 4}, {3, 30, 1}, true},
    {THRONG_SHAPE_CYLINDER, 8, {4, 4, 4}, {0, 0, 0}, false},
};

/* A corner, the middle of an edge, or anywhere on one. */
static void point_on_seam(generator *random, const triangle_list *list, double point[3])
{
    const placed_triangle *chosen = &list->items[random_below(random, list->count)];
    const uint32_t corner = random_below(random, 3);
    const double shares[] = {0, 0.5, random_between(random, 0, 1)};
    const double share = shares[random_below(random, 3)];
    for (int axis = 0; axis < 3; axis++)
        point[axis] =
            chosen->corners[corner][axis] * (1 - share) + chosen->corners[(corner + 1) % 3][axis] * share;
}

static void check_shell(throng_world *world, generator *random, const double centre[3])
{
    const triangle_list list = level_triangles(world);
    throng_ray *rays = test_memory(RAYS * sizeof *rays);
    throng_line *lines = test_memory(RAYS * sizeof *lines);
    for (uint32_t i = 0; i < RAYS; i++) {
        double inner[3];
        double aim[3];
        point_on_seam(random, &list, inner);
        point_on_seam(random, &list, aim);
        const double outwards = i % 2 ? random_between(random, 0, 0.9) : 0;
        for (int axis = 0; axis < 3; axis++) {
            const double from = centre[axis] + (inner[axis] - centre[axis]) * outwards;
            rays[i].origin[axis] = lines[i].from[axis] = from;
            rays[i].direction[axis] = (float)(aim[axis] - from);
            lines[i].to[axis] = from + 2 * (aim[axis] - from);
        }
        rays[i].length = INFINITY;
    }
    throng_hit *hits = test_memory(RAYS * sizeof *hits);
    uint8_t *clear = test_memory(RAYS);
    ASSERT_WORLD_OK(world, throng_cast_rays(world, rays, RAYS, hits));
    ASSERT_WORLD_OK(world, throng_lines_of_sight(world, lines, RAYS, clear));
    uint32_t escaped = 0;
    for (uint32_t i = 0; i < RAYS; i++)
        escaped += hits[i].part == 0 || clear[i];
    ck_assert_uint_eq(escaped, 0);
}

/* The same triangles with vertices of their own, in no order and with either winding. */
static throng_part_def scrambled(generator *random, const throng_part_info *part)
{
    float(*corners)[3][3] = test_memory(part->triangle_count * sizeof *corners);
    for (uint32_t i = 0; i < part->triangle_count; i++) {
        const uint32_t place = random_below(random, i + 1);
        const uint32_t winding = 1 + random_below(random, 2);
        memmove(corners[i], corners[place], sizeof *corners);
        for (uint32_t corner = 0; corner < 3; corner++)
            memcpy(corners[place][corner], part->vertices + 3 * part->indices[3 * i + corner * winding % 3],
                   sizeof(float[3]));
    }
    throng_part_def def = define_part(THRONG_SHAPE_TRIANGLES);
    def.vertices = corners[0][0];
    def.vertex_count = 3 * part->triangle_count;
    def.triangle_count = part->triangle_count;
    def.pose = part->pose;
    return def;
}

TEST(no_ray_slips_through_an_edge_or_a_corner)
{
    generator random = {21};
    throng_world *world = make_world("{}");
    for (size_t i = 0; i < COUNT_OF(shells); i++) {
        throng_part_def def = define_part(shells[i].shape);
        def.sides = shells[i].sides;
        memcpy(def.extent, shells[i].extent, sizeof def.extent);
        if (shells[i].turned)
            def.pose = random_pose(&random, shells[i].centre, 0);
        add_part(world, &def);
        check_shell(world, &random, shells[i].centre);
        const throng_part_info part = part_at(world, 0);
        def = scrambled(&random, &part);
        remove_parts(world);
        add_part(world, &def);
        check_shell(world, &random, shells[i].centre);
        remove_parts(world);
    }
    throng_world_destroy(world);
}
