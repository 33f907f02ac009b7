/* Small scenes for the senses' tests. */
#include "stage.h"

throng_id post_guard(throng_world *world, double x, double z)
{
    return spawn_agent(world, (agent){.position = {x, 0, z}, .velocity = {0, 0, 1e-6}});
}

throng_actor_def define_actor(double x, double z)
{
    throng_actor_def def;
    throng_actor_def_init(&def, sizeof def);
    def.position[0] = x;
    def.position[2] = z;
    return def;
}

throng_id add_actor(throng_world *world, const throng_actor_def *def)
{
    throng_id id = 0;
    ASSERT_WORLD_OK(world, throng_actor_add(world, def, &id));
    return id;
}

throng_id place_actor(throng_world *world, double x, double z)
{
    const throng_actor_def def = define_actor(x, z);
    return add_actor(world, &def);
}

throng_actor_info read_actor(throng_world *world, throng_id id)
{
    throng_actor_info info;
    ASSERT_WORLD_OK(world, throng_actor_read(world, id, &info, sizeof info));
    return info;
}

void move_actor(throng_world *world, throng_id id, double x, double z, uint32_t stance)
{
    const throng_actor_pose pose = {{x, 0, z}, .stance = stance};
    ASSERT_WORLD_OK(world, throng_actors_pose(world, &id, 1, &pose));
}

void jump_actor(throng_world *world, throng_id id, double x, double z)
{
    const throng_actor_pose pose = {{x, 0, z}, .jump = 1};
    ASSERT_WORLD_OK(world, throng_actors_pose(world, &id, 1, &pose));
}

void add_wall(throng_world *world, double x, double z, double width, double height)
{
    throng_part_def def = define_part(THRONG_SHAPE_BOX);
    memcpy(def.extent, (double[]){width, height, 0.2}, sizeof def.extent);
    memcpy(def.pose.position, (double[]){x, height / 2, z}, sizeof def.pose.position);
    add_part(world, &def);
}

void make_noise(throng_world *world, double x, double z, throng_id instigator, double loudness)
{
    const throng_noise noise = {{x, 0, z}, instigator, loudness};
    ASSERT_WORLD_OK(world, throng_make_noises(world, &noise, 1));
}

void strike(throng_world *world, throng_id victim, throng_id instigator, double amount)
{
    const throng_blow blow = {victim, instigator, amount};
    ASSERT_WORLD_OK(world, throng_damage(world, &blow, 1));
}

double health_of(throng_world *world, throng_id id)
{
    double health = 0;
    const throng_output output = {"health", &health, sizeof health, THRONG_F64};
    ASSERT_WORLD_OK(world, throng_read(world, &id, 1, &output, 1));
    return health;
}

uint32_t read_beliefs(throng_world *world, throng_id holder, throng_belief ranked[THRONG_MAX_BELIEFS])
{
    uint32_t count = 0;
    ASSERT_WORLD_OK(world, throng_read_beliefs(world, &holder, 1, THRONG_MAX_BELIEFS, ranked, &count));
    return count;
}

throng_belief belief_about(throng_world *world, throng_id holder, throng_id target)
{
    throng_belief ranked[THRONG_MAX_BELIEFS];
    const uint32_t count = read_beliefs(world, holder, ranked);
    for (uint32_t i = 0; i < count; i++)
        if (ranked[i].target == target)
            return ranked[i];
    return (throng_belief){0};
}

throng_event the_event(const throng_world *world, uint32_t type)
{
    ck_assert_msg(count_events(world, type) == 1, "there are %u '%s' events", count_events(world, type),
                  throng_event_name(type));
    const throng_event *event = throng_events(world, NULL);
    while (event->type != type)
        event++;
    return *event;
}

uint32_t steps_until(throng_world *world, uint32_t type, uint32_t most)
{
    for (uint32_t step = 1; step <= most; step++) {
        run_steps(world, 1);
        if (count_events(world, type) > 0)
            return step;
    }
    return 0;
}
