/* The rays and spheres that find agents, against a brute force. */
#include <math.h>

#include "stage.h"

enum { CROWD = 700, QUERIES = 150, BALL = 0, CYLINDER = 1 };

static const double radii[] = {0.6, 0.3}, cylinder_height = 2;

/* Negative inside. */
static double distance_to_body(const agent *one, const double point[3])
{
    if (one->kind == BALL)
        return distance_between(one->position, point) - radii[BALL];
    const double out = hypot(point[0] - one->position[0], point[2] - one->position[2]) - radii[CYLINDER];
    const double up = fabs(point[1] - one->position[1] - cylinder_height / 2) - cylinder_height / 2;
    return out > 0 && up > 0 ? hypot(out, up) : fmax(out, up);
}

/* Advances by the distance to the body, which is convex, until it arrives or that grows. */
static double march_to_body(const agent *one, const throng_ray *ray)
{
    double along = 0, last = INFINITY;
    while (true) {
        double point[3];
        for (uint32_t axis = 0; axis < 3; axis++)
            point[axis] = ray->origin[axis] + along * ray->direction[axis];
        const double gap = distance_to_body(one, point);
        if (gap < 1e-7 || gap >= last)
            return gap < 1e-7 ? along : INFINITY;
        along += last = gap;
    }
}

static void check_rays(throng_world *world, generator *random, const agent *crowd, uint32_t count,
                       uint32_t kinds)
{
    throng_ray rays[QUERIES] = {0};
    throng_agent_hit hits[QUERIES];
    for (uint32_t i = 0; i < count; i++) {
        double way[3];
        random_unit_vector(random, way);
        rays[i] = (throng_ray){{random_between(random, -15, 15), random_between(random, 0.1, 3),
                                random_between(random, -15, 15)},
                               {(float)way[0], (float)way[1], (float)way[2]},
                               i % 2 ? INFINITY : 6};
        if (i % 3 == 0)
            for (uint32_t axis = 0; axis < 3; axis++)
                rays[i].direction[axis] = axis == i / 3 % 3 ? -1 : 0;
    }
    ASSERT_WORLD_OK(world, throng_cast_at_agents(world, rays, count, kinds, hits));
    const triangle_list walls = level_triangles(world);
    for (uint32_t i = 0; i < count; i++) {
        const double way[3] = {rays[i].direction[0], rays[i].direction[1], rays[i].direction[2]};
        const double wall = first_crossing(&walls, rays[i].origin, way, 0).distance;
        double nearest = fmin(wall, rays[i].length);
        throng_id first = 0;
        for (const agent *one = crowd; one < crowd + CROWD; one++) {
            const double distance = kinds >> one->kind & 1 ? march_to_body(one, &rays[i]) : INFINITY;
            first = distance < nearest ? one->id : first;
            nearest = fmin(distance, nearest);
        }
        ck_assert_uint_eq(hits[i].agent, first);
        ck_assert(hits[i].distance == nearest || fabs(hits[i].distance - nearest) < 2e-3);
        ck_assert_uint_eq(hits[i].part != 0, !first && wall < rays[i].length);
    }
}

static void check_spheres(throng_world *world, generator *random, const agent *crowd, uint32_t count,
                          uint32_t kinds)
{
    throng_sphere spheres[QUERIES] = {0};
    uint32_t starts[QUERIES + 1];
    for (uint32_t i = 0; i < count; i++)
        spheres[i] = (throng_sphere){
            {random_between(random, -15, 15), random_between(random, -1, 4), random_between(random, -15, 15)},
            i == 0 ? INFINITY : random_between(random, 0, 3)};
    ASSERT_WORLD_OK(world, throng_find_agents(world, spheres, count, kinds, starts, &(throng_id){0}, 1));
    throng_id *ids = malloc(starts[count] * sizeof *ids);
    ASSERT_WORLD_OK(world, throng_find_agents(world, spheres, count, kinds, starts, ids, starts[count]));
    for (uint32_t i = 0, next = 0; i < count; i++) {
        for (const agent *one = crowd; one < crowd + CROWD; one++)
            if (kinds >> one->kind & 1 && distance_to_body(one, spheres[i].centre) <= spheres[i].radius)
                ck_assert(next < starts[i + 1] && ids[next++] == one->id);
        ck_assert_uint_eq(next, starts[i + 1]);
    }
    free(ids);
}

TEST(rays_and_spheres_find_the_agents_that_a_brute_force_does)
{
    throng_world *world =
        make_world("level: {shape: box, size: [40, 1, 40], position: [0, -0.5, 0]}\n"
                   "kinds: {bat: {body.radius: 0.6}, orc: {body: {type: walker, radius: 0.3, height: 2}}}");
    throng_agent_hit hit;
    ASSERT_WORLD_OK(world, throng_cast_at_agents(world, &(throng_ray){{0, 3, 0}, {0, -2, 0}, 9}, 1,
                                                 THRONG_ALL_KINDS, &hit));
    ck_assert(hit.agent == 0 && hit.part == 1 && hit.distance == 3);
    generator random = {5};
    agent *crowd = new_agents(CROWD);
    for (uint32_t i = 0; i < CROWD; i++)
        crowd[i] = (agent){{random_between(&random, -15, 15), i % 2 ? 0 : random_between(&random, 1, 3),
                            random_between(&random, -15, 15)},
                           .kind = i % 2};
    spawn_agents(world, crowd, CROWD);
    add_wall(world, 3, 1, 12, 2.5);
    crowd = read_agents(world);
    static const uint32_t rounds[][2] = {{1, THRONG_ALL_KINDS},
                                         {60, THRONG_ALL_KINDS},
                                         {20, 1 << BALL},
                                         {QUERIES, THRONG_ALL_KINDS},
                                         {QUERIES, 1 << CYLINDER}};
    for (uint32_t i = 0; i < COUNT_OF(rounds); i++) {
        check_rays(world, &random, crowd, rounds[i][0], rounds[i][1]);
        check_spheres(world, &random, crowd, rounds[i][0], rounds[i][1]);
    }
    ASSERT_STATUS(throng_cast_at_agents(world, &(throng_ray){.length = 1}, 1, 1, &hit), THRONG_BAD_INPUT, "");
    ASSERT_STATUS(throng_find_agents(world, &(throng_sphere){.radius = NAN}, 1, 1, (uint32_t[2]){0}, NULL, 0),
                  THRONG_BAD_INPUT, "");
    throng_world_destroy(world);
}
