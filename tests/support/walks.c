/* Spawning, sending and following walkers. */
#include "walks.h"

#include <math.h>

enum { MOST_WALKERS = 2048 };

throng_id spawn_walker(throng_world *world, uint32_t kind, const double position[3])
{
    return spawn_agent(world, (agent){.position = {position[0], position[1], position[2]}, .kind = kind});
}

throng_id *spawn_block(throng_world *world, uint32_t count, const double corner[3], uint32_t across,
                       double spacing)
{
    agent *agents = new_agents(count);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t row = i / across;
        agents[i] =
            (agent){.position = {corner[0] + row * spacing, corner[1], corner[2] + i % across * spacing}};
    }
    spawn_agents(world, agents, count);
    throng_id *ids = test_memory(count * sizeof *ids);
    for (uint32_t i = 0; i < count; i++)
        ids[i] = agents[i].id;
    return ids;
}

static void read_into(throng_world *world, const throng_id *ids, uint32_t count, walker *walkers)
{
    const throng_output outputs[] = {{"position", walkers->position, sizeof *walkers, THRONG_F64},
                                     {"velocity", walkers->velocity, sizeof *walkers, THRONG_F64},
                                     {"facing_x", &walkers->facing[0], sizeof *walkers, THRONG_F64},
                                     {"facing_z", &walkers->facing[1], sizeof *walkers, THRONG_F64},
                                     {"route", &walkers->route, sizeof *walkers, THRONG_U32}};
    if (throng_read(world, ids, count, outputs, COUNT_OF(outputs)) != THRONG_OK)
        ck_abort_msg("%s", throng_world_error(world));
}

walker read_walker(throng_world *world, throng_id id)
{
    walker one;
    read_into(world, &id, 1, &one);
    return one;
}

const walker *read_walkers(throng_world *world)
{
    static walker walkers[MOST_WALKERS];
    ck_assert_uint_le(throng_agent_count(world), MOST_WALKERS);
    read_into(world, NULL, throng_agent_count(world), walkers);
    return walkers;
}

void send_walker(throng_world *world, throng_id id, const double goal[3], float radius)
{
    ASSERT_WORLD_OK(world, throng_go_to(world, &id, 1, goal, 0, radius));
}

uint32_t count_with_route(throng_world *world, uint32_t status)
{
    static uint32_t routes[MOST_WALKERS];
    const uint32_t agents = throng_agent_count(world);
    ck_assert_uint_le(agents, MOST_WALKERS);
    ASSERT_WORLD_OK(world, throng_read(world, NULL, agents,
                                       &(throng_output){"route", routes, sizeof *routes, THRONG_U32}, 1));
    uint32_t count = 0;
    for (uint32_t i = 0; i < agents; i++)
        count += routes[i] == status;
    return count;
}

trip follow_walker(throng_world *world, throng_id id, uint32_t most_steps)
{
    trip made = {.end = read_walker(world, id)};
    while (made.end.route != THRONG_ROUTE_ARRIVED && made.end.route != THRONG_ROUTE_UNREACHABLE) {
        const walker before = made.end;
        if (made.steps++ == most_steps)
            ck_abort_msg("after %u steps the walker is %s at (%g, %g, %g)", most_steps,
                         throng_route_name(before.route), before.position[0], before.position[1],
                         before.position[2]);
        run_steps(world, 1);
        made.end = read_walker(world, id);
        made.length += distance_between(before.position, made.end.position);
        made.statuses |= 1U << made.end.route;
    }
    return made;
}

uint32_t run_until_all(throng_world *world, uint32_t status, uint32_t most_steps)
{
    uint32_t steps = 0;
    for (; count_with_route(world, status) < throng_agent_count(world); steps++) {
        ck_assert_msg(steps < most_steps, "after %u steps %u of %u are %s", steps,
                      count_with_route(world, status), throng_agent_count(world), throng_route_name(status));
        run_steps(world, 1);
    }
    return steps;
}

void assert_all_on_navmesh(throng_world *world)
{
    static throng_sphere spheres[MOST_WALKERS];
    static throng_place places[MOST_WALKERS];
    const uint32_t count = throng_agent_count(world);
    const walker *walkers = read_walkers(world);
    for (uint32_t i = 0; i < count; i++)
        spheres[i] =
            (throng_sphere){{walkers[i].position[0], walkers[i].position[1], walkers[i].position[2]}, 0.3};
    ASSERT_WORLD_OK(world, throng_navmesh_snap(world, 0, spheres, count, places));
    for (uint32_t i = 0; i < count; i++) {
        const double *at = walkers[i].position;
        if (!places[i].found || hypot(places[i].point[0] - at[0], places[i].point[2] - at[2]) > 0.01)
            ck_abort_msg("walker %u at (%g, %g, %g) is off the navmesh", i, at[0], at[1], at[2]);
    }
}

double least_separation(throng_world *world)
{
    const walker *walkers = read_walkers(world);
    double least = INFINITY;
    for (uint32_t i = 0; i < throng_agent_count(world); i++)
        for (uint32_t j = 0; j < i; j++)
            least = fmin(least, distance_between(walkers[i].position, walkers[j].position));
    return least;
}
