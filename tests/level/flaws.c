/* Levels that are far away, or have triangles that should not be there. */
#include <math.h>

#include "support/levels.h"

enum { PROBES = 2000, EXTRA_TRIANGLES = 3000 };

#define FAR_AWAY 10000.0F

typedef struct flaws {
    float shift; /* along X and Z, in the vertices themselves */
    bool slivers;
    bool stray;
} flaws;

/* A small city's triangles, with the flawed ones after them. */
static throng_world *flawed_city(flaws wanted)
{
    throng_world *world = make_world("level: {shape: city, size: [100, 40, 100]}");
    const throng_part_info city = part_at(world, 0);
    float(*corners)[3] = test_memory((city.triangle_count + EXTRA_TRIANGLES + 1) * sizeof(float[3][3]));
    uint32_t count = 0;
    for (; count < 3 * city.triangle_count; count++)
        memcpy(corners[count], city.vertices + 3 * (size_t)city.indices[count], sizeof *corners);
    /* A point, two corners in one place, and three in a line. */
    static const float heights[3][3] = {{5, 5, 5}, {0, 30, 30}, {0, 8, 32}};
    for (uint32_t i = 0; wanted.slivers && i < 3 * EXTRA_TRIANGLES; i++)
        memcpy(corners[count++], (const float[]){(float)(i / 3 % 7), heights[i / 3 % 3][i % 3], 0},
               sizeof *corners);
    for (uint32_t i = 0; wanted.stray && i < 3; i++)
        memcpy(corners[count++], (const float[]){(float)(i == 1), -2000, (float)(i == 2)}, sizeof *corners);
    for (uint32_t i = 0; i < count; i++) {
        corners[i][0] += wanted.shift;
        corners[i][2] += wanted.shift;
    }
    reset_world(world, "bounds.type: open\nkinds.boid: {}");
    throng_part_def def = define_part(THRONG_SHAPE_TRIANGLES);
    def.vertices = corners[0];
    def.vertex_count = count;
    def.triangle_count = count / 3;
    add_part(world, &def);
    return world;
}

typedef struct survey {
    throng_hit floors[PROBES];
    throng_hit nearest[PROBES];
    throng_way ways[PROBES];
} survey;

static const survey *survey_city(flaws wanted)
{
    generator random = {51};
    throng_world *world = flawed_city(wanted);
    agent *agents = new_agents(PROBES);
    throng_ray *rays = test_memory(PROBES * sizeof *rays);
    throng_sphere *spheres = test_memory(PROBES * sizeof *spheres);
    for (uint32_t i = 0; i < PROBES; i++) {
        const double x = wanted.shift + random_between(&random, -49, 49);
        const double y = random_between(&random, 1, 20);
        const double z = wanted.shift + random_between(&random, -49, 49);
        agents[i] = (agent){.position = {x, y, z}};
        random_unit_vector(&random, agents[i].velocity);
        rays[i] = (throng_ray){{x, y, z}, {0, -1, 0}, INFINITY};
        spheres[i] = (throng_sphere){{x, y, z}, 50};
    }
    spawn_agents(world, agents, PROBES);
    survey *found = test_memory(sizeof *found);
    ASSERT_WORLD_OK(world, throng_cast_rays(world, rays, PROBES, found->floors));
    ASSERT_WORLD_OK(world, throng_nearest_surfaces(world, spheres, PROBES, found->nearest));
    ASSERT_WORLD_OK(world, throng_look_ahead(world, 8, 300, found->ways));
    throng_world_destroy(world);
    return found;
}

TEST(triangles_with_no_area_and_a_stray_one_far_below_change_no_answer)
{
    const survey *clean = survey_city((flaws){0});
    ck_assert_mem_eq(survey_city((flaws){.slivers = true, .stray = true}), clean, sizeof *clean);
}

TEST(a_level_that_is_drawn_ten_kilometres_away_gives_the_same_answers)
{
    const survey *near = survey_city((flaws){0});
    const survey *far = survey_city((flaws){.shift = FAR_AWAY, .slivers = true});
    uint32_t turned = 0;
    uint32_t differing = 0;
    for (uint32_t i = 0; i < PROBES; i++) {
        ck_assert_float_eq_tol(far->floors[i].distance, near->floors[i].distance, 1e-4F);
        ck_assert_float_eq_tol(far->nearest[i].distance, near->nearest[i].distance, 2e-3F);
        turned += near->ways[i].choice > 0;
        differing += far->ways[i].choice != near->ways[i].choice;
    }
    ck_assert_uint_gt(turned, PROBES / 5);
    ck_assert_uint_le(differing, PROBES / 100);
}
