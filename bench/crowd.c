/* The crowd workload: walkers cross a city to goals that they share, against DetourCrowd. */
#include "crowd.h"

#include <math.h>
#include <stdlib.h>

#include "cli/scene_options.h"
#include "peers/exchange.h"

enum { USUAL_AGENTS = 10000, USUAL_GOALS = 16, USUAL_STEPS = 300, MOST_FOR_DETOUR = 16000 };

#define USUAL_SIDE 400.0

/* The city grows with the crowd. A larger one has a coarser navmesh, so that it is built in minutes. */
static throng_status make_scene(const workload_size *size, throng_scene **scene, throng_error *error)
{
    const double side = fmax(USUAL_SIDE * sqrt((double)size->agents / USUAL_AGENTS), 40);
    TRY(throng_scene_load("crowd", scene, error));
    TRY(throng_scene_rescale(*scene, size->agents, error));
    TRY(throng_scene_set(*scene, "roam.places", "0", error));
    TRY(throng_scene_set(*scene, "navmesh.max_tiles", "1000000", error));
    if (size->level)
        return scene_replace_level(*scene, size->level, error);
    if (size->agents > MOST_FOR_DETOUR)
        TRY(throng_scene_set(*scene, "navmesh.cell_size", "0.2", error));
    return throng_scene_set_numbers(*scene, "level.size", (double[]){side, 40, side}, 3, error);
}

throng_status crowd_list_walks(const workload_size *size, throng_world *world, walk **walks,
                               throng_error *error)
{
    const uint32_t count = throng_agent_count(world);
    walk *all = *walks = calloc(count, sizeof *all);
    if (!all)
        return fail_no_memory(error);
    const throng_output outputs[] = {{"id", &all->id, sizeof *all, THRONG_U64},
                                     {"position", all->position, sizeof *all, THRONG_F32}};
    TRY(from_world(world, throng_read(world, NULL, count, outputs, COUNT_OF(outputs)), error));
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t axis = 0; axis < 3; axis++)
            all[i].exact_goal[axis] = all[i].goal[axis] = all[(i + 1) % size->goals % count].position[axis];
    return THRONG_OK;
}

throng_status crowd_send_off(throng_world *world, const walk *walks, throng_error *error)
{
    return from_world(
        world, throng_go_to(world, NULL, throng_agent_count(world), walks->exact_goal, sizeof *walks, 1),
        error);
}

static throng_status populate(const workload_size *size, throng_world *world, throng_error *error)
{
    walk *walks = NULL;
    throng_status status = crowd_list_walks(size, world, &walks, error);
    if (status == THRONG_OK)
        status = crowd_send_off(world, walks, error);
    free(walks);
    return status;
}

float crowd_knob(const throng_world *world, const char *path)
{
    throng_knob_value value = {0};
    throng_scene_get(throng_world_scene(world), path, &value, NULL);
    return (float)value.numbers[0];
}

void crowd_write_peer_input(throng_world *world, const walk *walks, bool quality, FILE *input)
{
    throng_part_info level;
    throng_navmesh_info mesh;
    throng_part_at(world, 0, &level, sizeof level);
    throng_navmesh_describe(world, 0, &mesh, sizeof mesh);
    const crowd_settings settings = {.step_rate = crowd_knob(world, "world.step_rate"),
                                     .radius = crowd_knob(world, "kinds.walker.body.radius"),
                                     .speed = crowd_knob(world, "kinds.walker.speed.run"),
                                     .acceleration = crowd_knob(world, "kinds.walker.walk.acceleration"),
                                     .cell_size = (float)mesh.cell_size,
                                     .tile_cells = (uint32_t)crowd_knob(world, "navmesh.tile_cells"),
                                     .vertex_count = level.vertex_count,
                                     .triangle_count = level.triangle_count,
                                     .measures_quality = quality};
    fwrite(&settings, sizeof settings, 1, input);
    fwrite(level.vertices, sizeof(float[3]), level.vertex_count, input);
    fwrite(level.indices, sizeof(uint32_t[3]), level.triangle_count, input);
    for (uint32_t i = 0; i < throng_agent_count(world); i++)
        fwrite(walks[i].goal, sizeof walks[i].goal, 1, input);
}

static throng_status write_world(const workload_size *size, throng_world *world, FILE *input,
                                 throng_error *error)
{
    walk *walks = NULL;
    const throng_status status = crowd_list_walks(size, world, &walks, error);
    if (status == THRONG_OK)
        crowd_write_peer_input(world, walks, false, input);
    free(walks);
    return status;
}

static bool is_pending(uint32_t route)
{
    return route == THRONG_ROUTE_PENDING;
}

/* It stops reading once all have had a route, so as not to disturb the caches. */
static throng_status observe(throng_world *world, uint32_t step, figure *figures, throng_error *error)
{
    if (step > 0 && figures[1].number == 0)
        return THRONG_OK;
    uint32_t pending = 0;
    TRY(workload_count_agents(world, "route", is_pending, &pending, error));
    figures[0] = (figure){"planning_steps", "steps with a walker that waits for its route", step};
    figures[1] = (figure){"pending", "walkers still wait at the end", pending};
    return THRONG_OK;
}

static speed_target against_detour(const workload_size *size)
{
    const bool usual = size->agents == USUAL_AGENTS && size->goals == USUAL_GOALS &&
                       size->steps == USUAL_STEPS && !size->level;
    return usual ? (speed_target){25, 70} : (speed_target){0, 0};
}

/* The two steer differently, so they are compared only to see that they start alike. */
const workload crowd_workload = {
    .name = "crowd",
    .usual = {.agents = USUAL_AGENTS, .steps = USUAL_STEPS, .goals = USUAL_GOALS},
    .takes_level = true,
    .takes_mean = true,
    .make_scene = make_scene,
    .populate = populate,
    .observe = observe,
    .measure_quality = crowd_measure_quality,
    .peers = {{"crowd-detour", "DetourCrowd", against_detour, MOST_FOR_DETOUR}},
    .write_world = write_world,
    .columns = {"x", "y", "z"},
    .column_count = 3,
    .most_checked_steps = 4,
    .tolerance = 0.8,
};
