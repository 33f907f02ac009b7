/* Adding, moving and removing parts, and the built-in shapes. */
#include <math.h>

#include "device/mock.h"
#include "support/levels.h"

TEST(shapes_are_closed_face_outwards_and_fill_their_extent)
{
    const struct {
        uint32_t shape;
        double share; /* of the box round it */
    } shapes[] = {{THRONG_SHAPE_BOX, 1}, {THRONG_SHAPE_SPHERE, M_PI / 6}, {THRONG_SHAPE_CYLINDER, M_PI / 4}};
    throng_world *world = make_world("{}");
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        throng_part_def def = define_part(shapes[i].shape);
        memcpy(def.extent, (const double[]){2, 3, 4}, sizeof def.extent);
        def.sides = 100;
        def.pose.position[1] = 50;
        add_part(world, &def);
        const triangle_list list = level_triangles(world);
        double volume = 0;
        for (const placed_triangle *next = list.items; next < list.items + list.count; next++)
            volume += inner_product(next->corners[0], next->normal) * next->area / 3;
        ck_assert_double_eq_tol(volume / 24, shapes[i].share, 0.002);
        const throng_part_info part = part_at(world, 0);
        ck_assert(part.low[0] == -1 && part.high[1] == 51.5 && part.high[2] == 2);
        remove_parts(world);
    }
    throng_world_destroy(world);
}

enum { SITES = 300 };

/* Each site holds a part whose middle is at its height, or none. */
static void check_sites(throng_world *world, const throng_part_id *ids, const double *heights)
{
    throng_ray rays[SITES];
    throng_hit hits[SITES];
    for (int i = 0; i < SITES; i++)
        rays[i] = (throng_ray){{30.0 * i, 100, 0.01}, {0, -1, 0}, 200};
    ASSERT_WORLD_OK(world, throng_cast_rays(world, rays, SITES, hits));
    for (int i = 0; i < SITES; i++)
        ck_assert(hits[i].part == ids[i] && (!ids[i] || fabs(99.5 - hits[i].distance - heights[i]) < 1e-3));
}

TEST(parts_come_move_and_go_in_any_order_and_their_memory_is_reused)
{
    generator random = {41};
    throng_world *world = make_world("{}");
    throng_part_id ids[SITES] = {0};
    double heights[SITES] = {0};
    for (uint32_t edit = 0; edit < 6000; edit++) {
        const uint32_t site = random_below(&random, SITES);
        const uint64_t revision = throng_level_revision(world);
        throng_part_def def = define_part(THRONG_SHAPE_CYLINDER);
        def.obstacle = site % 2;
        def.pose.position[0] = 30.0 * site;
        def.pose.position[1] = heights[site] = random_between(&random, -50, 50);
        if (!ids[site]) {
            ids[site] = add_part(world, &def);
        } else if (def.obstacle && edit % 2) {
            ASSERT_WORLD_OK(world, throng_part_move(world, ids[site], &def.pose));
        } else {
            ASSERT_WORLD_OK(world, throng_part_remove(world, ids[site]));
            ids[site] = 0;
        }
        ck_assert_uint_gt(throng_level_revision(world), revision);
        if (edit % 97 == 0)
            check_sites(world, ids, heights);
    }
    ck_assert_uint_lt(counters_of(world).device_bytes, 8000000);
    throng_world_destroy(world);
}

/* Also checks that a ray meets that part first, and not the city. */
static size_t bytes_uploaded_to_hit(throng_world *world, double x, throng_part_id part)
{
    const size_t before = mock_count.uploaded_bytes;
    throng_hit hit;
    ASSERT_WORLD_OK(world, throng_cast_rays(world, &(throng_ray){{x, 100, 0}, {0, -1, 0}, 200}, 1, &hit));
    ck_assert_uint_eq(hit.part, part);
    return mock_count.uploaded_bytes - before;
}

TEST(an_obstacle_comes_moves_and_goes_at_its_own_cost_and_not_the_levels)
{
    throng_world *world = make_world("level.shape: city");
    const throng_part_info city = part_at(world, 0);
    bytes_uploaded_to_hit(world, 0, city.id);
    throng_part_def def = define_part(THRONG_SHAPE_BOX);
    def.obstacle = 1;
    def.pose.position[1] = 50;
    const throng_part_id box = add_part(world, &def);
    const size_t adding = bytes_uploaded_to_hit(world, 0, box);
    def.pose.position[0] = 30;
    ASSERT_WORLD_OK(world, throng_part_move(world, box, &def.pose));
    const size_t moving = bytes_uploaded_to_hit(world, 30, box);
    const size_t asking = bytes_uploaded_to_hit(world, 0, city.id);
    ASSERT_WORLD_OK(world, throng_part_remove(world, box));
    ck_assert_uint_eq(bytes_uploaded_to_hit(world, 30, city.id), asking);
    ck_assert(adding > asking && adding < asking + 2000 && moving == adding);
    ck_assert_uint_eq(part_at(world, 0).revision, city.revision);
    throng_world_destroy(world);
}

TEST(a_bad_part_is_refused_with_the_cause_and_changes_nothing)
{
    throng_world *world = make_world("{}");
    const uint64_t bytes = counters_of(world).device_bytes;
    throng_part_def good = define_part(THRONG_SHAPE_TRIANGLES);
    good.vertices = (const float[]){0, 0, 0, 1, 0, 0, 0, 0, 1};
    good.vertex_count = 3;
    good.triangle_count = 1;
    throng_part_def bad[] = {good, good, good, good, good, good, good, good, good, good};
    bad[0].triangle_count = 0;
    bad[1].triangle_count = UINT32_MAX;
    bad[2].indices = (const uint32_t[]){0, 1, 3};
    bad[3].indices = (const uint32_t[]){0, 1, 1};
    bad[4].vertices = (const float[]){0, 0, 0, 1, NAN, 0, 0, 0, 1};
    bad[5].scale = 0;
    bad[6].pose.rotation[3] = 0;
    bad[7].pose.position[1] = INFINITY;
    bad[8].shape = 9;
    bad[9].size = 0;
    const char *const causes[] = {
        "no triangles", "too many", "names vertex 3", "any area", "vertex 1 is at",
        "scale",        "rotation", "position",       "shape",    "throng_part_def_init"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        ck_assert_int_eq(throng_part_add(world, &bad[i], NULL), THRONG_BAD_INPUT);
        ASSERT_CONTAINS(throng_world_error(world), causes[i]);
    }
    ck_assert_uint_eq(throng_level_revision(world), 0);
    ck_assert_uint_eq(counters_of(world).device_bytes, bytes);
    ck_assert_uint_eq(add_part(world, &good), 1);
    ck_assert_int_eq(throng_part_move(world, 1, &good.pose), THRONG_BAD_INPUT);
    ASSERT_CONTAINS(throng_world_error(world), "is fixed");
    remove_parts(world);
    ck_assert_int_eq(throng_part_remove(world, 1), THRONG_STALE_ID);
    throng_world_destroy(world);
}

/* Each cut by area would part only the largest from the rest, and so outgrow the traversal's stack. */
TEST(triangles_of_wildly_different_sizes_are_all_found)
{
    enum { COUNT = 160 };
    float corners[COUNT][3][3];
    throng_ray rays[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const float size = 1e7F * powf(0.75F, (float)i);
        memcpy(corners[i], (float[3][3]){{size, 0, 0}, {size, size, 0}, {size, 0, size}}, sizeof *corners);
        rays[i] = (throng_ray){{0.9 * size, size / 4, size / 4}, {1, 0, 0}, INFINITY};
    }
    throng_part_def def = define_part(THRONG_SHAPE_TRIANGLES);
    def.vertices = corners[0][0];
    def.vertex_count = 3 * COUNT;
    def.triangle_count = COUNT;
    def.scale = 1e-3; /* which keeps the level's origin at (0, 0, 0) */
    for (int i = 0; i < 3 * COUNT; i++)
        rays[i / 3].origin[i % 3] *= def.scale;
    throng_world *world = make_world("{}");
    add_part(world, &def);
    throng_hit hits[COUNT];
    ASSERT_WORLD_OK(world, throng_cast_rays(world, rays, COUNT, hits));
    for (uint32_t i = 0; i < COUNT; i++)
        ck_assert(hits[i].part == 1 && hits[i].triangle == i);
    throng_world_destroy(world);
}

static void run_backwards(void *context, throng_task_fn *task, void *task_context, uint32_t count)
{
    ++*(uint32_t *)context;
    for (uint32_t end = count; end > 0; end /= 2)
        task(task_context, end / 2, end);
}

TEST(a_job_system_shares_the_work_and_changes_no_answer)
{
    enum { RAYS = 5000 };
    throng_hit *hits[2];
    uint32_t calls = 0;
    for (int shared = 0; shared < 2; shared++) {
        generator random = {42};
        throng_world_def def = define_world("level: {shape: city, size: [600, 40, 600]}");
        def.parallel_for = shared ? run_backwards : NULL;
        def.parallel_for_context = &calls;
        throng_world *world = create_world(&def);
        throng_ray *rays = test_memory(RAYS * sizeof *rays);
        for (int i = 0; i < RAYS; i++)
            rays[i] = (throng_ray){
                {random_between(&random, -190, 190), 45, random_between(&random, -190, 150)}, {0, -1, 1}, 99};
        hits[shared] = test_memory(sizeof(throng_hit[RAYS]));
        ASSERT_WORLD_OK(world, throng_cast_rays(world, rays, RAYS, hits[shared]));
        ck_assert_uint_eq(hits[shared][0].part, 1);
        throng_world_destroy(world);
    }
    ck_assert_mem_eq(hits[0], hits[1], sizeof(throng_hit[RAYS]));
    ck_assert_uint_ge(calls, 3); /* the tree, its leaves, and the rays */
}
