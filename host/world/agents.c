/* The entry points of include/throng/agents.h, the state hash and the events. */
#include <stdlib.h>
#include <string.h>

#include "store/batch.h"
#include "store/hash.h"
#include "world/world.h"

uint32_t throng_columns(const throng_world *world, throng_column_info *columns, uint32_t capacity)
{
    return world ? columns_describe(&world->agents.columns, columns, capacity) : 0;
}

uint32_t throng_agent_count(const throng_world *world)
{
    return !world ? 0 : world->team.active ? team_agent_count(&world->team) : world->agents.ids.living;
}

throng_status throng_reserve(throng_world *world, uint32_t agents)
{
    TRY(world_enter(world));
    return store_reserve(&world->agents, agents, false, &world->error);
}

/* Comes before the caller places agents, so that an earlier move of an obstacle does not act on them. It
 * moves agents, so it follows all that could refuse the call. */
static throng_status meet_obstacles(throng_world *world)
{
    TRY(pushing_prepare(&world->pushing, &world->error));
    if (!world->pushing.due)
        return THRONG_OK;
    const Space space = space_for_step(&world->space, world->agents.origin, world->counters.steps);
    pushing_queue(&world->pushing, &space);
    return device_wait(world->device, &world->error);
}

static throng_status spawn_placed(throng_world *world, uint32_t count, bindings *inputs, placing **placings,
                                  throng_id *ids)
{
    store *agents = &world->agents;
    if (count > 0 && agents->ids.living == 0) {
        double first[3];
        for (uint32_t axis = 0; axis < 3; axis++)
            first[axis] = inputs->of[axis].data ? binding_real(&inputs->of[axis], 0) : 0;
        space_choose_origin(&world->space, first, agents->origin);
    }
    TRY(walkers_place_spawns(&world->walkers, count, inputs, placings, &world->error));
    TRY(store_make_room_for(agents, inputs, &world->error));
    TRY(meet_obstacles(world));
    return store_spawn(agents, count, inputs, ids, &world->error);
}

throng_status world_spawn(throng_world *world, uint32_t count, const bindings *inputs, throng_id *ids)
{
    if (world->team.active) {
        TRY(meet_obstacles(world));
        return team_spawn(&world->team, &world->space, count, inputs, ids, &world->error);
    }
    bindings placed = *inputs;
    placing *placings = NULL;
    const throng_status status = spawn_placed(world, count, &placed, &placings, ids);
    free(placings);
    return status;
}

throng_status throng_spawn(throng_world *world, uint32_t count, const throng_input *inputs,
                           uint32_t input_count, throng_id *ids)
{
    TRY(world_enter_with_team(world));
    store *agents = &world->agents;
    const uint64_t total = (uint64_t)agents->ids.living + count;
    /* First, so that a count which cannot fit is refused without a pass over its values. */
    TRY(store_check_room(agents, total, &world->error));
    bindings bound;
    TRY(bind_inputs(&agents->columns, inputs, input_count, count, &bound, &world->error));
    if (!world->team.active)
        TRY(store_reserve(agents, total, true, &world->error));
    return world_spawn(world, count, &bound, ids);
}

throng_status throng_despawn(throng_world *world, const throng_id *ids, uint32_t count)
{
    TRY(world_enter(world));
    return store_despawn(&world->agents, ids, count, &world->error);
}

throng_status throng_write(throng_world *world, const throng_id *ids, uint32_t count,
                           const throng_input *inputs, uint32_t input_count)
{
    TRY(world_enter(world));
    TRY(ids_check(&world->agents.ids, ids, count, true, &world->error));
    bindings bound;
    TRY(bind_inputs(&world->agents.columns, inputs, input_count, count, &bound, &world->error));
    TRY(store_make_room_for(&world->agents, &bound, &world->error));
    TRY(meet_obstacles(world));
    TRY(store_write(&world->agents, ids, count, &bound, &world->error));
    /* Minds take their health to change only with an event. */
    for (uint32_t i = 0; i < input_count; i++)
        if (strcmp(inputs[i].name, "health") == 0)
            return throng_minds_wake(world, ids, count);
    return THRONG_OK;
}

throng_status throng_read(throng_world *world, const throng_id *ids, uint32_t count,
                          const throng_output *outputs, uint32_t output_count)
{
    TRY(world_enter(world));
    TRY(ids_check(&world->agents.ids, ids, count, false, &world->error));
    bindings bound;
    TRY(bind_outputs(&world->agents.columns, outputs, output_count, count, &bound, &world->error));
    return store_read(&world->agents, ids, count, &bound, &world->error);
}

/* A page is a run of slots. */
throng_status throng_read_page(throng_world *world, uint32_t *cursor, uint32_t capacity,
                               const throng_output *outputs, uint32_t output_count, uint32_t *count)
{
    TRY(world_enter_with_team(world));
    if (!cursor || !count || capacity == 0)
        return fail(&world->error, THRONG_BAD_INPUT, "a page needs a cursor, a count and a capacity above 0");
    store *agents = &world->agents;
    bindings bound;
    TRY(bind_outputs(&agents->columns, outputs, output_count, capacity, &bound, &world->error));
    const uint32_t slots = world->team.active ? world->team.slots : agents->ids.slots;
    const uint32_t first = *cursor < slots ? *cursor : slots;
    const uint32_t end = capacity < slots - first ? first + capacity : slots;
    *cursor = end < slots ? end : THRONG_NO_PAGE;
    if (world->team.active)
        return team_read_page(&world->team, (Span){first, end - first}, &bound, count, &world->error);
    *count = 0;
    for (uint32_t slot = first; slot < end; slot++)
        *count += (agents->ids.records[slot] & RECORD_ALIVE) != 0;
    return store_read_listed(agents, (id_cursor){.next = first}, *count, &bound, &world->error);
}

throng_status throng_state_hash(throng_world *world, uint64_t *hash)
{
    TRY(world_enter_with_team(world));
    if (!hash)
        return fail(&world->error, THRONG_BAD_INPUT, "the place for the hash is NULL");
    TRY(world->team.active ? team_hash(&world->team, hash, &world->error)
                           : store_hash(&world->agents, hash, &world->error));
    *hash += targets_hash(&world->targets);
    *hash += actors_hash(&world->actors) + noises_hash(&world->noises) + health_hash(&world->health);
    *hash += shots_hash(&world->abilities.shots);
    return sightings_hash(&world->sensors, hash, &world->error);
}

const throng_event *throng_events(const throng_world *world, uint32_t *count)
{
    if (count)
        *count = world ? world->agents.events.count : 0;
    return world ? world->agents.events.events : NULL;
}
