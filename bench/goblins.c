/* The goblins workload: the built-in scene's bands on an open field, all fighting heroes who do not tire. */
#include <math.h>
#include <stdlib.h>

#include "workload.h"

/* The field and the heroes grow with the agents, so that each hero has as many to fight. */
enum { USUAL_AGENTS = 300, AGENTS_A_HERO = 20, SETTLING_STEPS = 120, TEXT_LENGTH = 160 };

/* In metres: the side of one hero's part of the field. */
#define PLOT 20.0

/* Blows are light enough that nobody dies, and heavy enough that shamans heal. */
static const char scene_text[] = "extends: goblins\n"
                                 "kinds.goblin: {health.max: 200, spawn.centre: auto, spawn.size: auto}\n"
                                 "kinds.far_cutter.spawn: {centre: auto, size: auto}\n"
                                 "kinds.far_archer.spawn: {centre: auto, size: auto}\n"
                                 "obstacles: {hut.shape: none, palisade.shape: none, rock.shape: none,\n"
                                 "            far_wall.shape: none}\n"
                                 "actors.hero: {health: 1e9, attack.damage: 9}\n"
                                 "actors.player.extends: hero\n"
                                 "actors.player.health: 1e9\n";

/* It strikes once a second, and steps to and fro. */
static throng_status place_hero(throng_scene *scene, uint32_t hero, uint32_t columns, throng_error *error)
{
    char path[TEXT_LENGTH], script[TEXT_LENGTH];
    snprintf(path, sizeof path, "hero_%u", hero);
    if (hero == throng_scene_entry_count(scene, "actors"))
        TRY(throng_scene_add_entry(scene, "actors", path, "hero", error));
    const uint32_t row = hero / columns;
    const double x = PLOT * (hero % columns + 0.5 - columns / 2.0), z = PLOT * (row + 0.5 - columns / 2.0);
    snprintf(path, sizeof path, "actors.%s.script", throng_scene_entry_name(scene, "actors", hero));
    snprintf(script, sizeof script, "jump %g 0 %g; attack; wait %g; go %g 0 %g; attack; go %g 0 %g; repeat",
             x, z, 0.1 * (hero % 5), x + 2, z, x, z);
    return throng_scene_set(scene, path, script, error);
}

static throng_status make_scene(const workload_size *size, throng_scene **scene, throng_error *error)
{
    TRY(throng_scene_parse("the benchmark's scene", scene_text, scene, error));
    TRY(throng_scene_rescale(*scene, size->agents, error));
    const double most = floor(sqrt(THRONG_MAX_ACTORS));
    const uint32_t columns = (uint32_t)fmin(fmax(round(sqrt((double)size->agents / AGENTS_A_HERO)), 2), most);
    for (uint32_t hero = 0; hero < columns * columns; hero++)
        TRY(place_hero(*scene, hero, columns, error));
    return throng_scene_set_numbers(*scene, "level.size", (double[]){PLOT * columns, 1, PLOT * columns}, 3,
                                    error);
}

static throng_status join_battle(const workload_size *size, throng_world *world, throng_error *error)
{
    (void)size;
    return workload_take_steps(world, SETTLING_STEPS, error);
}

static throng_status count_fighters(throng_world *world, double *fighters, throng_error *error)
{
    const uint32_t agents = throng_agent_count(world);
    throng_record *records = malloc(agents * sizeof *records);
    if (!records)
        return fail_no_memory(error);
    const throng_status status = throng_records_read(world, NULL, agents, records);
    for (uint32_t i = 0; status == THRONG_OK && i < agents; i++)
        *fighters += records[i].target && records[i].mode != THRONG_MODE_PATROL &&
                     records[i].mode != THRONG_MODE_RETURN && records[i].mode != THRONG_MODE_DEAD;
    free(records);
    return from_world(world, status, error);
}

/* Reading records would warm the caches for the next step's thinking, so it is done seldom. */
static throng_status observe(throng_world *world, uint32_t step, figure *figures, throng_error *error)
{
    enum { COUNTING_INTERVAL = 50 };
    throng_counters counters;
    throng_world_counters(world, &counters, sizeof counters);
    figures[0] = (figure){"decisions", "decisions a step",
                          (figures[0].number * step + (double)counters.decisions) / (step + 1)};
    if (step % COUNTING_INTERVAL != 0)
        return THRONG_OK;
    double fighters = 0;
    TRY(count_fighters(world, &fighters, error));
    figures[1] = (figure){"least_fighting", "agents are fighting, at the least",
                          step ? fmin(figures[1].number, fighters) : fighters};
    return THRONG_OK;
}

/* The budget is 0.05 ms and the goal 0.01 ms, on a machine where the peer takes 330 ms. */
static speed_target against_openmp(const workload_size *size)
{
    return size->agents == USUAL_AGENTS ? (speed_target){330 / 0.05, 330 / 0.01} : (speed_target){0, 0};
}

const workload goblins_workload = {
    .name = "goblins",
    .usual = {.agents = USUAL_AGENTS, .steps = 300},
    .make_scene = make_scene,
    .populate = join_battle,
    .times_thinking = true,
    .takes_mean = true,
    .observe = observe,
    .yardstick = &flock_workload,
    .is_budget = true,
    .peers = {{"flock-openmp", "flock in OpenMP", .target = against_openmp}},
};
