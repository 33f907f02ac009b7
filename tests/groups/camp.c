/* Sets up goblins for the bands' tests. */
#include "camp.h"

#include "support/worlds.h"

#define LANE (-25)

throng_world *camp;
throng_id hero;

static void start(const char *yaml, uint32_t populate)
{
    throng_world_def def = define_world(yaml);
    def.populate = populate;
    if (camp)
        ASSERT_WORLD_OK(camp, throng_world_restart(camp, def.scene, populate));
    camp = camp ? camp : create_world(&def);
    hero = throng_actor_find(camp, "hero");
}

void camp_start(const char *more)
{
    start(format_text("extends: goblins\nworld.step_rate: 20\nnavmesh.cell_size: 0.25\n"
                      "actors.hero: {script: '', position: [-41, 0, 32]}\n"
                      "kinds.goblin.sight.field_of_view: 360\n"
                      "kinds.goblin.traits.spread: {courage: 0, aggression: 0, patience: 0, loyalty: 0}\n%s",
                      more),
          0);
}

void camp_start_story(uint32_t seed)
{
    start(format_text("extends: goblins\nworld.seed: %u", seed), 1);
}

throng_id add_goblin(uint32_t kind, double x)
{
    return spawn_agent(camp, (agent){.position = {x, 0, LANE}, .kind = kind});
}

void put_hero(double x)
{
    jump_actor(camp, hero, x, LANE);
}

double column_of(throng_id id, const char *name)
{
    double value = 0;
    uint32_t whole = 0;
    const bool is_whole = strncmp(name, "band", 4) == 0;
    const throng_output output = is_whole ? (throng_output){name, &whole, sizeof whole, THRONG_U32}
                                          : (throng_output){name, &value, sizeof value, THRONG_F64};
    ASSERT_WORLD_OK(camp, throng_read(camp, &id, 1, &output, 1));
    return is_whole ? whole : value;
}

throng_band band_holding(throng_id id)
{
    throng_band all[16];
    uint32_t count = 0;
    ASSERT_WORLD_OK(camp, throng_bands(camp, all, COUNT_OF(all), &count));
    ck_assert_uint_le(count, COUNT_OF(all));
    while (count-- > 0)
        if (all[count].number == column_of(id, "band"))
            return all[count];
    return (throng_band){0};
}

static bool is_in(throng_id id, const char *state)
{
    const char *own = strchr(state_of(camp, id), '.');
    return own && strncmp(own + 1, state, strlen(state)) == 0;
}

void await_state(throng_id id, const char *state, double seconds)
{
    for (uint32_t step = 0; step < seconds * CAMP_RATE && !is_in(id, state); step++)
        run_steps(camp, 1);
    ck_assert_msg(is_in(id, state), "after %g s it is in %s, not %s", seconds, state_of(camp, id), state);
}

uint32_t steps_in_state(throng_id id, const char *state, uint32_t steps)
{
    uint32_t count = 0;
    while (steps-- > 0) {
        run_steps(camp, 1);
        count += is_in(id, state);
    }
    return count;
}
