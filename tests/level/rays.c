/* The caller's rays, lines of sight and nearest surfaces, against a brute force. */
#include <math.h>

#include "support/levels.h"

enum { RAYS = 1500 };

#define REACH 20.0
#define MARGIN 1e-3 /* metres; where a result may go either way */

static const double centres[][3] = {{0, 0, 0}, {10000, -3000, 10000}, {5e6, 0, -7e6}};

/* Fixed parts and obstacles, some of which have moved. */
static void build_jumble(throng_world *world, generator *random, const double centre[3])
{
    for (uint32_t i = 0; i < 9; i++) {
        throng_part_def def = random_triangles(random, i == 0 ? 700 : 1 + random_below(random, 60), REACH);
        def.obstacle = i % 2;
        def.pose = random_pose(random, centre, 5);
        const throng_part_id id = add_part(world, &def);
        def.pose = random_pose(random, centre, 5);
        if (i % 4 == 1)
            ASSERT_WORLD_OK(world, throng_part_move(world, id, &def.pose));
    }
}

/* A quarter are level, and a quarter lie along an axis. */
static throng_ray *random_rays(generator *random, const double centre[3], uint32_t count)
{
    throng_ray *rays = test_memory(count * sizeof *rays);
    for (uint32_t i = 0; i < count; i++) {
        double direction[3];
        random_unit_vector(random, direction);
        for (uint32_t axis = 0; axis < 3; axis++) {
            const bool flat = (i % 4 == 1 && axis == 1) || (i % 4 == 2 && axis != i % 3);
            rays[i].origin[axis] = centre[axis] + random_between(random, -1.5 * REACH, 1.5 * REACH);
            rays[i].direction[axis] = (float)(direction[axis] * (flat ? 0 : 3));
        }
        rays[i].length = i % 5 == 0 ? INFINITY : (float)random_between(random, 0, 2 * REACH);
    }
    return rays;
}

static void unit_direction(const throng_ray *ray, double direction[3])
{
    const double given[3] = {ray->direction[0], ray->direction[1], ray->direction[2]};
    for (int axis = 0; axis < 3; axis++)
        direction[axis] = given[axis] / length_of(given);
}

static throng_hit *cast(throng_world *world, const throng_ray *rays, uint32_t count)
{
    throng_hit *hits = test_memory(count * sizeof *hits);
    ASSERT_WORLD_OK(world, throng_cast_rays(world, rays, count, hits));
    return hits;
}

/* False if the ray passes so near an edge, or ends so near a triangle, that rounding decides. */
static bool expect_crossing(const triangle_list *list, const throng_ray *ray, crossing *expected)
{
    double direction[3];
    unit_direction(ray, direction);
    *expected = first_crossing(list, ray->origin, direction, MARGIN);
    const bool sure = expected->triangle == first_crossing(list, ray->origin, direction, -MARGIN).triangle &&
                      !(fabs(expected->distance - ray->length) < MARGIN);
    if (expected->distance > ray->length || !expected->triangle)
        *expected = (crossing){ray->length, NULL};
    return sure;
}

static void check_hit(const throng_ray *ray, const throng_hit *hit, const crossing *expected)
{
    ck_assert_uint_eq(hit->part, expected->triangle ? expected->triangle->part : 0);
    if (!expected->triangle) {
        ck_assert(hit->distance == ray->length);
        return;
    }
    double direction[3];
    unit_direction(ray, direction);
    const double slant = inner_product(direction, expected->triangle->normal);
    ck_assert_uint_eq(hit->triangle, expected->triangle->number);
    ck_assert_double_eq_tol(hit->distance * slant, expected->distance * slant, 3e-4);
    for (int axis = 0; axis < 3; axis++)
        ck_assert_double_eq_tol(hit->normal[axis], expected->triangle->normal[axis] * (slant > 0 ? -1 : 1),
                                1e-5);
}

LOOP_TEST(rays_and_lines_equal_a_brute_force_near_and_far_away, COUNT_OF(centres))
{
    generator random = {100 + (uint64_t)_i};
    throng_world *world = make_world("{}");
    build_jumble(world, &random, centres[_i]);
    const triangle_list list = level_triangles(world);
    const throng_ray *rays = random_rays(&random, centres[_i], RAYS);
    const throng_hit *hits = cast(world, rays, RAYS);
    throng_line *lines = test_memory(RAYS * sizeof *lines);
    for (uint32_t i = 0; i < RAYS; i++) {
        unit_direction(&rays[i], lines[i].to);
        for (int axis = 0; axis < 3; axis++) {
            lines[i].from[axis] = rays[i].origin[axis];
            lines[i].to[axis] = lines[i].from[axis] + lines[i].to[axis] * fmin(rays[i].length, 1e4);
        }
    }
    uint8_t clear[RAYS];
    ASSERT_WORLD_OK(world, throng_lines_of_sight(world, lines, RAYS, clear));
    uint32_t checked[2] = {0};
    for (uint32_t i = 0; i < RAYS; i++) {
        crossing expected;
        if (!expect_crossing(&list, &rays[i], &expected))
            continue;
        check_hit(&rays[i], &hits[i], &expected);
        ck_assert_uint_eq(clear[i], !expected.triangle);
        checked[clear[i]]++;
    }
    ck_assert_uint_gt(checked[0], RAYS / 8);
    ck_assert_uint_gt(checked[0] + checked[1], RAYS * 99 / 100);
    throng_world_destroy(world);
}

static throng_hit *nearest_to(throng_world *world, const throng_ray *rays, uint32_t count)
{
    throng_sphere *spheres = test_memory(count * sizeof *spheres);
    for (uint32_t i = 0; i < count; i++) {
        memcpy(spheres[i].centre, rays[i].origin, sizeof spheres[i].centre);
        spheres[i].radius = rays[i].length / 4;
    }
    throng_hit *hits = test_memory(count * sizeof *hits);
    ASSERT_WORLD_OK(world, throng_nearest_surfaces(world, spheres, count, hits));
    return hits;
}

TEST(nearest_surfaces_equal_a_brute_force)
{
    generator random = {7};
    throng_world *world = make_world("{}");
    build_jumble(world, &random, centres[0]);
    const triangle_list list = level_triangles(world);
    const throng_ray *rays = random_rays(&random, centres[0], RAYS / 3);
    const throng_hit *hits = nearest_to(world, rays, RAYS / 3);
    for (uint32_t i = 0; i < RAYS / 3; i++) {
        double least = rays[i].length / 4;
        const placed_triangle *named = NULL;
        for (const placed_triangle *next = list.items; next < list.items + list.count; next++) {
            least = fmin(least, distance_to_triangle(next, rays[i].origin));
            named = next->part == hits[i].part && next->number == hits[i].triangle ? next : named;
        }
        ck_assert_double_eq_tol(hits[i].distance, least, 1e-4);
        ck_assert_int_eq(named != NULL, least < rays[i].length / 4);
        double surface[3];
        for (int axis = 0; axis < 3; axis++)
            surface[axis] = rays[i].origin[axis] - hits[i].normal[axis] * hits[i].distance;
        ck_assert(!named || distance_to_triangle(named, surface) < 1e-4);
    }
    throng_world_destroy(world);
}

TEST(answers_have_the_same_bits_at_every_lane_width_and_in_any_batch)
{
    static const int32_t widths[] = {16, 8, 1};
    const throng_hit *first[2] = {NULL};
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        generator random = {11};
        throng_world_def def = define_world("{}");
        def.lanes = widths[i];
        throng_world *world = create_world(&def);
        build_jumble(world, &random, centres[0]);
        const throng_ray *rays = random_rays(&random, centres[0], 10 * RAYS);
        const throng_hit *hits[2] = {cast(world, rays, 10 * RAYS), nearest_to(world, rays, 10 * RAYS)};
        for (int j = 0; j < 2; j++) {
            first[j] = first[j] ? first[j] : hits[j];
            ck_assert_mem_eq(hits[j], first[j], sizeof(throng_hit[10 * RAYS]));
        }
        for (uint32_t count = 1; count < 70; count += 17)
            ck_assert_mem_eq(cast(world, rays + count, count), hits[0] + count, count * sizeof(throng_hit));
        throng_world_destroy(world);
    }
}

TEST(answers_do_not_depend_on_the_shape_of_the_tree)
{
    generator random = {12};
    throng_world *world = make_world("{}");
    throng_part_def def = random_triangles(&random, 2000, REACH);
    const throng_pose wanted = def.pose = random_pose(&random, centres[0], 1);
    def.obstacle = 1;
    const throng_ray *rays = random_rays(&random, centres[0], 10 * RAYS);
    add_part(world, &def);
    const throng_hit *built_there = cast(world, rays, 10 * RAYS);
    remove_parts(world);
    def.pose = random_pose(&random, centres[1], 1);
    ASSERT_WORLD_OK(world, throng_part_move(world, add_part(world, &def), &wanted));
    throng_hit *moved_there = cast(world, rays, 10 * RAYS);
    for (uint32_t i = 0; i < 10 * RAYS; i++)
        moved_there[i].part /= 2;
    ck_assert_mem_eq(moved_there, built_there, sizeof(throng_hit[10 * RAYS]));
    throng_world_destroy(world);
}

/* Every ray meets every box, which fills the walk's lists as far as they go. */
TEST(the_nearest_of_thousands_of_sheets_is_found_from_either_side)
{
    enum { SHEETS = 5000, SHOTS = 64 };
    float(*corners)[3][3] = test_memory(SHEETS * sizeof *corners);
    for (uint32_t i = 0; i < SHEETS; i++) {
        const float height = (float)(i * 1237 % SHEETS) / 64;
        memcpy(corners[i], (const float[3][3]){{-9, height, -9}, {9, height, -9}, {-9, height, 9}},
               sizeof *corners);
    }
    throng_part_def def = define_part(THRONG_SHAPE_TRIANGLES);
    def.vertices = corners[0][0];
    def.vertex_count = 3 * SHEETS;
    def.triangle_count = SHEETS;
    throng_world *world = make_world("{}");
    add_part(world, &def);
    const float top = (SHEETS - 1) / 64.0F;
    throng_ray rays[SHOTS];
    for (uint32_t i = 0; i < SHOTS; i++) {
        const double place = i % 4 < 2 ? -1 : 1; /* the second passes by the sheets, within their boxes */
        rays[i] = (throng_ray){{place, i % 2 ? top + 2 : -2, place}, {0, i % 2 ? -1 : 1, 0}, INFINITY};
    }
    const throng_hit *hits = cast(world, rays, SHOTS);
    for (uint32_t i = 0; i < SHOTS; i++)
        ck_assert(hits[i].distance == (i % 4 < 2 ? 2 : INFINITY));
    throng_world_destroy(world);
}

TEST(of_equal_triangles_the_first_of_the_first_part_is_hit)
{
    enum { COPIES = 3000 };
    uint32_t *indices = test_memory(sizeof(uint32_t[3 * COPIES]));
    for (uint32_t i = 6; i < 3 * COPIES; i++) /* the first two have no area */
        indices[i] = i % 3;
    throng_part_def def = define_part(THRONG_SHAPE_TRIANGLES);
    def.vertices = (const float[]){-1, 0, -1, 1, 0, -1, 0, 0, 1};
    def.vertex_count = 3;
    def.indices = indices;
    def.triangle_count = COPIES;
    throng_world *world = make_world("{}");
    for (uint32_t i = 0; i < 6; i++) {
        def.obstacle = i % 2 == 0;
        add_part(world, &def);
    }
    const throng_ray rays[] = {{{0, 2, 0}, {0, -1, 0}, 2}, {{0, -2, 0}, {0, 1, 0}, 9}};
    const throng_hit expected[] = {{1, 2, 2, {0, 1, 0}}, {1, 2, 2, {0, -1, 0}}};
    const throng_hit *hits = cast(world, rays, 2);
    for (int i = 0; i < 2; i++) {
        ck_assert_mem_eq(&hits[i], &expected[i], offsetof(throng_hit, normal));
        ck_assert_float_eq(hits[i].normal[1], expected[i].normal[1]);
    }
    throng_world_destroy(world);
}

TEST(a_batch_of_several_chunks_keeps_the_callers_order)
{
    enum { MANY = 300007 };
    generator random = {13};
    throng_world *world = make_world("{}");
    throng_part_def floor = define_part(THRONG_SHAPE_BOX);
    memcpy(floor.extent, (const double[]){100, 2, 100}, sizeof floor.extent);
    add_part(world, &floor);
    throng_ray *rays = test_memory(MANY * sizeof *rays);
    for (uint32_t i = 0; i < MANY; i++)
        rays[i] =
            (throng_ray){{random_between(&random, -49, 49), 2 + i / 64.0, random_between(&random, -49, 49)},
                         {0, -1, 0},
                         1e4F};
    const throng_hit *hits = cast(world, rays, MANY);
    uint32_t right = 0;
    for (uint32_t i = 0; i < MANY; i++)
        right += hits[i].distance == 1 + i / 64.0;
    ck_assert_uint_eq(right, MANY);
    throng_world_destroy(world);
}

TEST(an_empty_level_blocks_nothing_and_bad_queries_are_refused)
{
    throng_world *world = make_world("{}");
    const throng_ray good = {{0, 0, 0}, {1, 0, 0}, 5};
    ck_assert_mem_eq(cast(world, &good, 1), &(throng_hit){.distance = 5}, sizeof(throng_hit));
    const throng_part_def box = define_part(THRONG_SHAPE_BOX);
    add_part(world, &box);
    const struct {
        throng_ray ray;
        const char *cause;
    } refused[] = {{{{NAN, 0, 0}, {1, 0, 0}, 5}, "ray 1: its coordinates"},
                   {{{0, 0, 0}, {0, 0, 0}, 5}, "ray 1: its direction"},
                   {{{0, 0, 0}, {INFINITY, 0, 0}, 5}, "ray 1: its direction"},
                   {{{0, 0, 0}, {1, 0, 0}, -1}, "ray 1: its length"},
                   {{{0, 0, 0}, {1, 0, 0}, NAN}, "ray 1: its length"}};
    throng_hit hits[2];
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        ck_assert_int_eq(throng_cast_rays(world, (const throng_ray[]){good, refused[i].ray}, 2, hits),
                         THRONG_BAD_INPUT);
        ASSERT_CONTAINS(throng_world_error(world), refused[i].cause);
    }
    ck_assert_int_eq(throng_cast_rays(world, NULL, 1, hits), THRONG_BAD_INPUT);
    uint8_t clear = 0;
    ASSERT_WORLD_OK(world, throng_lines_of_sight(world, &(throng_line){{3, 3, 3}, {3, 3, 3}}, 1, &clear));
    ck_assert_uint_eq(clear, 1);
    ck_assert_int_eq(throng_lines_of_sight(world, &(throng_line){{3, 3, 3}, {3, NAN, 3}}, 1, &clear),
                     THRONG_BAD_INPUT);
    throng_world_destroy(world);
}
