/* Damage and death, and the rays and spheres that find agents. */
#include <math.h>

#include "stage.h"

TEST(blows_land_in_order_and_the_dead_are_removed)
{
    throng_world *world = make_world(GUARDS "}}");
    const throng_id one = post_guard(world, 0, 0), other = post_guard(world, 5, 0);
    const throng_blow blows[] = {
        {one, other, 30}, {one, 0, -50}, {one, other, 250}, {one, 0, -50}, {other, one, 10}};
    ASSERT_WORLD_OK(world, throng_damage(world, blows, COUNT_OF(blows)));
    ck_assert_double_eq(health_of(world, one), 100);
    run_steps(world, 1);
    static const struct {
        uint32_t type;
        float amount;
    } expected[] = {{THRONG_EVENT_DAMAGED, 30},
                    {THRONG_EVENT_HEALED, 30},
                    {THRONG_EVENT_DAMAGED, 100},
                    {THRONG_EVENT_DIED, 100},
                    {THRONG_EVENT_DAMAGED, 10}};
    const throng_event *events = throng_events(world, NULL);
    for (uint32_t i = 0; i < COUNT_OF(expected); i++)
        ck_assert(events[i].type == expected[i].type && events[i].amount == expected[i].amount);
    ck_assert(events[3].agent == one && events[3].other == other && events[4].position[0] == 5);
    ck_assert_uint_eq(the_event(world, THRONG_EVENT_REMOVED).agent, one);

    const throng_id heir = post_guard(world, 0, 0);
    const throng_blow stale[] = {{heir, 0, 5}, {one, 0, 5}}, wild = {heir, 0, NAN};
    ASSERT_STATUS(throng_damage(world, stale, 2), THRONG_STALE_ID, "");
    ASSERT_STATUS(throng_damage(world, &wild, 1), THRONG_BAD_INPUT, "");
    run_steps(world, 1);
    ck_assert(health_of(world, heir) == 100 && health_of(world, other) == 90);
    set_world_knob(world, "health.max", "50");
    ck_assert_double_eq_tol(health_of(world, other), 45, 1e-5);
    ASSERT_WORLD_OK(
        world, throng_write(world, &other, 1, &(throng_input){"health", &(float){70}, 0, THRONG_F32}, 1));
    ck_assert_double_eq(health_of(world, other), 50);
    set_world_knob(world, "health.max", "0");
    ASSERT_STATUS(throng_damage(world, stale, 1), THRONG_BAD_INPUT, "");
    throng_world_destroy(world);
}

TEST(a_corpse_stays_for_its_time_unseen_unseeing_and_unfound)
{
    throng_world *world = make_world(GUARDS "health.corpse_time: 1, relationships.enemy: [guard]}}");
    const throng_id watcher = post_guard(world, 0, 0), victim = post_guard(world, 0, 5);
    place_actor(world, 0, 24.5);
    run_steps(world, 1);
    ck_assert_uint_eq(count_events(world, THRONG_EVENT_SEEN), 2);
    strike(world, victim, 0, 100);
    run_steps(world, 1);
    throng_belief ranked[THRONG_MAX_BELIEFS];
    ck_assert(read_beliefs(world, watcher, ranked) == 0 && read_beliefs(world, victim, ranked) == 0);
    strike(world, victim, 0, -100);
    run_steps(world, 1);
    ck_assert_uint_eq(the_event(world, THRONG_EVENT_LOST).detail, THRONG_LOST_GONE);
    ck_assert_double_eq(health_of(world, victim), 0);
    uint32_t starts[2];
    ASSERT_WORLD_OK(world, throng_find_agents(world, &(throng_sphere){{0, 0, 5}, 1}, 1, THRONG_ALL_KINDS,
                                              starts, NULL, 0));
    ck_assert_uint_eq(starts[1], 0);
    ck_assert_uint_eq(steps_until(world, THRONG_EVENT_REMOVED, 20), 9);
    throng_world_destroy(world);
}

TEST(actors_take_damage_as_agents_do_unless_the_caller_resolves_it)
{
    throng_world *world = make_world(GUARDS "}}");
    const throng_id guard = post_guard(world, 0, 0), mortal = place_actor(world, 0, 5);
    throng_actor_def def = define_actor(0, 6);
    def.takes_damage = 0;
    def.tag = 77;
    const throng_id player = add_actor(world, &def);
    strike(world, player, guard, 500);
    run_steps(world, 1);
    const throng_event hit = the_event(world, THRONG_EVENT_HIT);
    ck_assert(hit.agent == player && hit.tag == 77 && hit.other == guard && hit.amount == 500);
    ck_assert_double_eq(read_actor(world, player).health, 100);
    strike(world, mortal, guard, 500);
    run_steps(world, 1);
    ck_assert(the_event(world, THRONG_EVENT_DIED).agent == mortal && read_actor(world, mortal).health == 0);
    ck_assert_uint_eq(steps_until(world, THRONG_EVENT_LOST, 1), 1);
    ASSERT_WORLD_OK(world, throng_actor_revive(world, mortal));
    ck_assert_uint_eq(steps_until(world, THRONG_EVENT_SEEN, 1), 1);
    throng_world_destroy(world);
}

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
