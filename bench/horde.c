/* The horde workload: the built-in scene's ghouls fill a city, and hunt runners who go round its blocks. */
#include <math.h>
#include <string.h>

#include "cli/scene_options.h"
#include "workload.h"

/* The city and the runners grow with the agents, so that the density and the share in combat hold. */
enum { USUAL_AGENTS = 100000, USUAL_RUNNERS = 16, USUAL_BLOCKS = 20, GOAL_AGENTS = 250000 };
enum { SETTLING_STEPS = 240, OBSERVING_INTERVAL = 10, NAME_LENGTH = 64 };

/* In metres. Streets run along the multiples of this. */
#define BLOCK 20.0

static const char scene_text[] =
    "extends: horde\n"
    "level: {shape: city, position: [0, 0, 0]}\n"
    "kinds.ghoul: {spawn: {centre: auto, size: auto}, pack: {size_limit: 20, merge_distance: 6}}\n"
    "actors.runner: {health: 1e9, speed.run: 3, script: ''}\n"
    "actors.player: {extends: runner, health: 1e9}\n";

static uint32_t runners_for(uint32_t agents)
{
    const double wanted = ceil((double)USUAL_RUNNERS * agents / USUAL_AGENTS);
    return (uint32_t)fmin(fmax(wanted, 2), THRONG_MAX_ACTORS);
}

static throng_status clear_obstacles(throng_scene *scene, throng_error *error)
{
    for (uint32_t i = 0; i < throng_scene_entry_count(scene, "obstacles"); i++) {
        char path[NAME_LENGTH];
        snprintf(path, sizeof path, "obstacles.%s.shape", throng_scene_entry_name(scene, "obstacles", i));
        TRY(throng_scene_set(scene, path, "none", error));
    }
    return THRONG_OK;
}

static throng_status make_scene(const workload_size *size, throng_scene **scene, throng_error *error)
{
    TRY(throng_scene_parse("the benchmark's scene", scene_text, scene, error));
    TRY(throng_scene_rescale(*scene, size->agents, error));
    TRY(clear_obstacles(*scene, error));
    for (uint32_t i = throng_scene_entry_count(*scene, "actors"); i < runners_for(size->agents); i++) {
        char name[NAME_LENGTH];
        snprintf(name, sizeof name, "runner_%u", i);
        TRY(throng_scene_add_entry(*scene, "actors", name, "runner", error));
    }
    const double side =
        2 * BLOCK * fmax(round(USUAL_BLOCKS * sqrt((double)size->agents / USUAL_AGENTS) / 2), 2);
    TRY(throng_scene_set_numbers(*scene, "level.size", (double[]){side, 40, side}, 3, error));
    return size->level ? scene_replace_level(*scene, size->level, error) : THRONG_OK;
}

/* The nearest crossing of streets, or in another level the ground nearest to where that would be. */
static throng_status find_crossing(throng_world *world, double x, double z, const double floor[3],
                                   throng_place *found)
{
    const throng_sphere round_it = {{BLOCK * round(x / BLOCK), floor[1], BLOCK * round(z / BLOCK)},
                                    5 * BLOCK};
    return throng_navmesh_snap(world, 0, &round_it, 1, found);
}

/* Each has its own part of the level, and a circuit of two blocks by two. */
static throng_status write_script(throng_world *world, throng_scene *scene, uint32_t runner,
                                  throng_error *error)
{
    static const int corners[][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
    throng_knob_value centre, size;
    TRY(throng_scene_get(scene, "bounds.centre", &centre, error));
    TRY(throng_scene_get(scene, "bounds.size", &size, error));
    const uint32_t columns = (uint32_t)ceil(sqrt(throng_scene_entry_count(scene, "actors")));
    const uint32_t row = runner / columns;
    const double middle[3] = {centre.numbers[0] +
                                  size.numbers[0] * ((runner % columns + 0.49) / columns - 0.5),
                              centre.numbers[1] - size.numbers[1] / 2,
                              centre.numbers[2] + size.numbers[2] * ((row + 0.49) / columns - 0.5)};
    char script[512] = "run", path[NAME_LENGTH];
    size_t length = strlen(script);
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        throng_place at;
        TRY(from_world(world,
                       find_crossing(world, middle[0] + BLOCK * corners[i][0],
                                     middle[2] + BLOCK * corners[i][1], middle, &at),
                       error));
        length += (size_t)snprintf(script + length, sizeof script - length, "; %s %.2f %.2f %.2f",
                                   i ? "go" : "jump", at.point[0], at.point[1], at.point[2]);
    }
    snprintf(script + length, sizeof script - length, "; repeat");
    snprintf(path, sizeof path, "actors.%s.script", throng_scene_entry_name(scene, "actors", runner));
    return throng_scene_set(scene, path, script, error);
}

static throng_status start_runners(throng_world *world, throng_scene *scene, throng_error *error)
{
    for (uint32_t runner = 0; runner < throng_scene_entry_count(scene, "actors"); runner++)
        TRY(write_script(world, scene, runner, error));
    return from_world(world, throng_world_apply(world, scene), error);
}

/* Packs form, and the first calls go out. */
static throng_status settle(const workload_size *size, throng_world *world, throng_error *error)
{
    (void)size;
    throng_scene *scene = NULL;
    TRY(throng_scene_copy(throng_world_scene(world), &scene, error));
    const throng_status status = start_runners(world, scene, error);
    throng_scene_destroy(scene);
    TRY(status);
    return workload_take_steps(world, SETTLING_STEPS, error);
}

static bool is_hunting(uint32_t pack_role)
{
    return pack_role == 1 + THRONG_PACK_HUNTING || pack_role >= THRONG_PACK_ROLE_WAITING;
}

static throng_status observe(throng_world *world, uint32_t step, figure *figures, throng_error *error)
{
    if (step % OBSERVING_INTERVAL != 0)
        return THRONG_OK;
    uint32_t hunters = 0, packs = 0;
    TRY(workload_count_agents(world, "pack_role", is_hunting, &hunters, error));
    const double share = (double)hunters / throng_agent_count(world);
    TRY(from_world(world, throng_packs(world, NULL, 0, &packs), error));
    const uint32_t looks = step / OBSERVING_INTERVAL;
    figures[0] = (figure){"combat_share", "of the agents are in packs that hunt, on average",
                          (figures[0].number * looks + share) / (looks + 1)};
    figures[1] =
        (figure){"least_combat_share", "at the least", looks ? fmin(figures[1].number, share) : share};
    figures[2] = (figure){"packs", "packs", packs};
    figures[3] = (figure){"targets", "runners", throng_actors(world, NULL, 0)};
    return THRONG_OK;
}

/* A frame at 30 Hz is a tenth of the peer's time on the machine that it was set for. */
static speed_target against_openmp(const workload_size *size)
{
    const double frame = 10, goal = frame * GOAL_AGENTS / size->agents;
    return size->level || size->agents < USUAL_AGENTS
               ? (speed_target){0, 0}
               : (speed_target){frame * USUAL_AGENTS / size->agents, goal};
}

const workload horde_workload = {
    .name = "horde",
    .usual = {.agents = USUAL_AGENTS, .steps = 300},
    .takes_level = true,
    .make_scene = make_scene,
    .populate = settle,
    .observe = observe,
    .yardstick = &flock_workload,
    .is_budget = true,
    .peers = {{"flock-openmp", "flock in OpenMP", .target = against_openmp}},
};
