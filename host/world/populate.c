/* A scene's first population. Each agent's start follows from the seed, its kind and its number alone. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "config/scene.h"
#include "world/spawn_knobs.h"
#include "world/world.h"

enum { CHUNK = 16384 };

typedef struct start {
    double position[3];
    double velocity[3];
} start;

typedef struct drawing {
    const space_settings *space;
    spawn_settings spawn;
    uint32_t kind;
    uint32_t done; /* agents of this kind before `starts` */
    start *starts;
} drawing;

/* A point in the cube from -1 to 1, or in the ball inside it; or in their flat forms. Returns its length. */
static double draw_point(random_stream *stream, bool planar, bool round, double point[3])
{
    double square = 0;
    do {
        for (uint32_t axis = 0; axis < 3; axis++)
            point[axis] = planar && axis == 1 ? 0 : 2 * random_fraction(stream) - 1;
        square = point[0] * point[0] + point[1] * point[1] + point[2] * point[2];
    } while (round && (square > 1 || square == 0));
    return sqrt(square);
}

static void draw_starts(void *context, uint32_t first, uint32_t end)
{
    const drawing *job = context;
    const spawn_settings *spawn = &job->spawn;
    const bool planar = job->space->planar;
    for (uint32_t i = first; i < end; i++) {
        random_stream stream = random_keyed(job->space->seed, RANDOM_SPAWN + job->kind, job->done + i);
        double place[3];
        double heading[3];
        draw_point(&stream, planar, spawn->shape == SPAWN_BALL, place);
        const double scale = spawn->speed / draw_point(&stream, planar, true, heading);
        for (uint32_t axis = 0; axis < 3; axis++) {
            job->starts[i].position[axis] = spawn->centre[axis] + place[axis] * spawn->size[axis] / 2;
            job->starts[i].velocity[axis] = spawn->velocity[axis] + heading[axis] * scale;
        }
    }
}

static spawn_settings read_spawn(const throng_world *world, uint32_t kind)
{
    spawn_settings spawn;
    scene_read(world->scene, &spawn_knobs, kind, &spawn);
    for (uint32_t axis = 0; axis < 3; axis++) {
        spawn.centre[axis] = isnan(spawn.centre[axis]) ? world->space.centre[axis] : spawn.centre[axis];
        spawn.size[axis] = isnan(spawn.size[axis]) ? world->space.size[axis] : spawn.size[axis];
    }
    return spawn;
}

/* A walker starts at rest on the ground, and faces along `spawn.velocity` or a random way. Where the scene
 * leaves the area's size open, it starts on the greatest island. Its `velocity` carries its facing. */
static throng_status draw_walkers(throng_world *world, const drawing *job, uint32_t count)
{
    spawn_settings stated;
    scene_read(world->scene, &spawn_knobs, job->kind, &stated);
    double size[3] = {job->spawn.size[0], job->spawn.size[1], job->spawn.size[2]};
    if (isnan(stated.centre[1])) /* the middle of the bounds is in the air */
        size[1] = fmax(size[1], world->space.size[1]);
    drawing_area area = {job->spawn.centre, size, job->spawn.shape == SPAWN_BALL,
                         .main_island = isnan(stated.size[0])};
    navmesh *mesh = navigation_mesh_of(&world->navigation, job->kind);
    TRY(navigation_catch_up(&world->navigation, &world->error));
    TRY(walkers_survey_area(&world->walkers, mesh, &area, &world->error));
    for (uint32_t i = 0; i < count; i++) {
        random_stream stream = random_keyed(job->space->seed, RANDOM_SPAWN + job->kind, job->done + i);
        double *facing = job->starts[i].velocity;
        draw_point(&stream, true, true, facing);
        if (job->spawn.velocity[0] != 0 || job->spawn.velocity[2] != 0)
            memcpy(facing, job->spawn.velocity, sizeof job->spawn.velocity);
        const double length = sqrt(facing[0] * facing[0] + facing[2] * facing[2]);
        facing[0] /= length;
        facing[2] /= length;
        TRY(walkers_draw_place(&world->walkers, mesh, &area, &stream, job->starts[i].position,
                               &world->error));
    }
    return THRONG_OK;
}

static throng_status populate_kind(throng_world *world, uint32_t kind, start *starts)
{
    drawing job = {&world->space, read_spawn(world, kind), kind, 0, starts};
    bindings inputs = {.of[COLUMN_KIND] = {(char *)&kind, 0, THRONG_U32}};
    for (uint32_t axis = 0; axis < 3; axis++) {
        inputs.of[COLUMN_X + axis] = (binding){(char *)&starts->position[axis], sizeof *starts, THRONG_F64};
        inputs.of[COLUMN_VX + axis] = (binding){(char *)&starts->velocity[axis], sizeof *starts, THRONG_F64};
    }
    const bool walks = world->orders.walkers >> kind & 1;
    if (walks) {
        inputs.of[columns_find(&world->agents.columns, "facing_x")] = inputs.of[COLUMN_VX];
        inputs.of[columns_find(&world->agents.columns, "facing_z")] = inputs.of[COLUMN_VZ];
        inputs.of[COLUMN_VX] = inputs.of[COLUMN_VY] = inputs.of[COLUMN_VZ] = (binding){0};
    }
    /* Each rank of a team draws its part of every round. */
    const uint32_t round = CHUNK * world->def.team.ranks;
    for (uint32_t first = 0; first < job.spawn.count; first += round) {
        const Span part =
            team_part_of(&world->team, job.spawn.count - first < round ? job.spawn.count - first : round);
        job.done = first + part.first;
        if (walks)
            TRY(draw_walkers(world, &job, part.length));
        else
            jobs_run(&world->agents.jobs, draw_starts, &job, part.length);
        TRY(world_spawn(world, part.length, &inputs, NULL));
    }
    return THRONG_OK;
}

throng_status world_populate(throng_world *world)
{
    const uint32_t kinds = throng_scene_kind_count(world->scene);
    uint64_t total = 0;
    for (uint32_t kind = 0; kind < kinds; kind++)
        total += read_spawn(world, kind).count;
    TRY(world->team.active ? team_reserve(&world->team, total, &world->error)
                           : store_reserve(&world->agents, total, false, &world->error));
    start *starts = malloc(CHUNK * sizeof *starts);
    throng_status status = starts ? THRONG_OK : fail_no_memory(&world->error);
    for (uint32_t kind = 0; status == THRONG_OK && kind < kinds; kind++)
        status = populate_kind(world, kind, starts);
    free(starts);
    return status == THRONG_OK ? device_wait(world->device, &world->error) : status;
}
