/* The entry points of include/throng/senses.h. */
#include <inttypes.h>
#include <math.h>

#include "world/world.h"

throng_status world_view_bodies(throng_world *world)
{
    if (!world->agents.viewed) {
        TRY(bodies_make_room(&world->view, &world->agents, &world->error));
        bodies_request(&world->view, &world->agents, NULL);
        TRY(device_wait(world->device, &world->error));
    }
    world->agents.viewed = true;
    world->beliefs.now = (uint32_t)(world->counters.steps - 1);
    actors_show_bodies(&world->actors);
    return relationships_refresh(&world->relationships, &world->error);
}

static throng_status enter_agents(throng_world *world, const throng_id *agents, uint32_t count)
{
    TRY(world_enter(world));
    TRY(ids_check(&world->agents.ids, agents, count, false, &world->error));
    if (!world->relationships.active)
        return fail(&world->error, THRONG_BAD_INPUT,
                    "no kind has senses; give one a sight.radius, a hearing.range or a health.max");
    return world_view_bodies(world);
}

static uint32_t next_slot(const throng_world *world, id_cursor *cursor)
{
    uint32_t slot = 0;
    ids_next_slots(&world->agents.ids, cursor, &slot, 1);
    return slot;
}

throng_belief world_show_belief(const throng_world *world, const belief *held)
{
    throng_belief shown = {.target = held->target,
                           .distance = held->distance,
                           .confidence = held->confidence,
                           .threat_score = held->threat_score,
                           .age = held->age,
                           .awareness = held->awareness,
                           .threat = held->threat,
                           .relationship = held->relationship,
                           .stimulus = held->stimulus,
                           .in_sight = held->in_sight,
                           .took_cover = held->took_cover,
                           .clue = held->clue};
    for (uint32_t axis = 0; axis < 3; axis++) {
        shown.position[axis] = world->agents.origin[axis] + held->position[axis];
        shown.predicted[axis] = world->agents.origin[axis] + held->predicted[axis];
        shown.velocity[axis] = held->velocity[axis];
    }
    return shown;
}

throng_status throng_read_beliefs(throng_world *world, const throng_id *agents, uint32_t count, uint32_t most,
                                  throng_belief *shown, uint32_t *counts)
{
    TRY(enter_agents(world, agents, count));
    if (count > 0 && (!counts || (most > 0 && !shown)))
        return fail(&world->error, THRONG_BAD_INPUT, "the place for the beliefs or their counts is NULL");
    id_cursor cursor = ids_cursor(agents);
    for (size_t i = 0; i < count; i++) {
        belief ranked[THRONG_MAX_BELIEFS];
        const uint32_t held = beliefs_read(&world->beliefs, next_slot(world, &cursor), ranked);
        counts[i] = held < most ? held : most;
        for (uint32_t place = 0; place < counts[i]; place++)
            shown[i * most + place] = world_show_belief(world, &ranked[place]);
    }
    return THRONG_OK;
}

static throng_status take_belief(throng_world *world, const throng_belief *told, belief *taken)
{
    throng_error *error = &world->error;
    if (!told)
        return fail(error, THRONG_BAD_INPUT, "the belief is NULL");
    if (told->target)
        TRY(world_check_figure(world, told->target));
    TRY(place_check("position", told->position, error));
    TRY(place_check("velocity", (const double[]){told->velocity[0], told->velocity[1], told->velocity[2]},
                    error));
    if (!(told->confidence >= 0 && told->confidence <= 1))
        return fail(error, THRONG_BAD_INPUT, "confidence: %g is not from 0 to 1", told->confidence);
    if (told->threat > THRONG_THREAT_HIGH)
        return fail(error, THRONG_BAD_INPUT, "threat: %u is not a THRONG_THREAT_...", told->threat);
    if (told->relationship >= THRONG_RELATIONSHIPS)
        return fail(error, THRONG_BAD_INPUT, "relationship: %u is not a THRONG_RELATIONSHIP_...",
                    told->relationship);
    *taken = (belief){.target = told->target,
                      .confidence = told->confidence,
                      .threat = (uint8_t)told->threat,
                      .relationship = (uint8_t)told->relationship,
                      .took_cover = told->took_cover != 0};
    for (uint32_t axis = 0; axis < 3; axis++) {
        taken->position[axis] = (float)(told->position[axis] - world->agents.origin[axis]);
        taken->velocity[axis] = told->velocity[axis];
    }
    return THRONG_OK;
}

throng_status throng_tell(throng_world *world, const throng_id *agents, uint32_t count,
                          const throng_belief *told)
{
    TRY(enter_agents(world, agents, count));
    belief taken;
    TRY(take_belief(world, told, &taken));
    id_cursor cursor = ids_cursor(agents);
    for (uint32_t i = 0; i < count; i++)
        beliefs_tell(&world->beliefs, next_slot(world, &cursor), &taken);
    return THRONG_OK;
}

throng_status throng_forget(throng_world *world, const throng_id *agents, uint32_t count)
{
    TRY(enter_agents(world, agents, count));
    id_cursor cursor = ids_cursor(agents);
    for (uint32_t i = 0; i < count; i++)
        beliefs_forget_all(&world->beliefs, next_slot(world, &cursor));
    return THRONG_OK;
}

throng_status throng_relationship(throng_world *world, throng_id agent, throng_id other,
                                  uint32_t *relationship)
{
    TRY(world_enter(world));
    TRY(ids_check(&world->agents.ids, &agent, 1, false, &world->error));
    TRY(world_check_figure(world, other));
    if (!relationship)
        return fail(&world->error, THRONG_BAD_INPUT, "the place for the relationship is NULL");
    TRY(relationships_refresh(&world->relationships, &world->error));
    *relationship = relationship_of(&world->relationships, slot_of_id(agent), other);
    return THRONG_OK;
}

static throng_status check_override(throng_world *world, throng_id id, uint32_t relationship, actor **found)
{
    if (relationship > THRONG_NO_OVERRIDE)
        return fail(&world->error, THRONG_BAD_INPUT,
                    "relationship: %u is neither a THRONG_RELATIONSHIP_... nor THRONG_NO_OVERRIDE",
                    relationship);
    return world_find_actor(world, id, found);
}

throng_status throng_override_for_kinds(throng_world *world, uint32_t kinds, throng_id id,
                                        uint32_t relationship)
{
    TRY(world_enter(world));
    actor *one = NULL;
    TRY(check_override(world, id, relationship, &one));
    for (uint32_t kind = 0; kind < THRONG_MAX_KINDS; kind++)
        one->overrides[kind] = kinds >> kind & 1 ? (uint8_t)relationship : one->overrides[kind];
    one->regarded = false;
    world->actors.revised = true;
    return THRONG_OK;
}

throng_status throng_override_for_agents(throng_world *world, const throng_id *agents, uint32_t count,
                                         throng_id id, uint32_t relationship)
{
    TRY(enter_agents(world, agents, count));
    actor *one = NULL;
    TRY(check_override(world, id, relationship, &one));
    id_cursor cursor = ids_cursor(agents);
    for (uint32_t i = 0; relationship != THRONG_NO_OVERRIDE && i < count; i++) {
        const uint32_t slot = next_slot(world, &cursor);
        if (!relationships_can_override(&world->relationships, slot, id))
            return fail(&world->error, THRONG_BAD_INPUT,
                        "agent %" PRIu64
                        " has overrides for %d other actors, which is the limit; end one first",
                        ids_of_slot(&world->agents.ids, slot), THRONG_MAX_OVERRIDES);
    }
    cursor = ids_cursor(agents);
    for (uint32_t i = 0; i < count; i++)
        relationships_override(&world->relationships, next_slot(world, &cursor), id, relationship);
    return THRONG_OK;
}
