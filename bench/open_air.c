/* Draws places at random, and draws again where one is inside something solid. */
#include "open_air.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_DRAWS = 40 };

typedef struct drawing {
    unsigned short random[3];
    throng_knob_value centre, size;
    throng_ray *rays; /* each agent's place, and in the end its heading */
    throng_hit *hits;
} drawing;

/* A point is inside if what is above it faces up, as a roof does. */
static bool is_inside(const throng_part_info *level, const throng_hit *above)
{
    if (!above->part)
        return false;
    const uint32_t *corners = level->indices + 3 * (size_t)above->triangle;
    const float *a = level->vertices + 3 * (size_t)corners[0];
    const float *b = level->vertices + 3 * (size_t)corners[1];
    const float *c = level->vertices + 3 * (size_t)corners[2];
    return (b[2] - a[2]) * (c[0] - a[0]) > (b[0] - a[0]) * (c[2] - a[2]);
}

static throng_status draw_places(drawing *job, uint32_t count, throng_world *world)
{
    throng_part_info level;
    TRY(throng_part_at(world, 0, &level, sizeof level));
    for (uint32_t draw = 0, placed = 0; draw < MOST_DRAWS && placed < count; draw++) {
        for (uint32_t i = placed; i < count; i++) {
            job->rays[i] = (throng_ray){.direction = {0, 1, 0}, .length = INFINITY};
            for (int axis = 0; axis < 3; axis++)
                job->rays[i].origin[axis] =
                    job->centre.numbers[axis] + job->size.numbers[axis] * (erand48(job->random) - 0.5);
        }
        TRY(throng_cast_rays(world, job->rays + placed, count - placed, job->hits + placed));
        for (uint32_t i = placed; i < count; i++)
            if (!is_inside(&level, &job->hits[i]))
                job->rays[placed++] = job->rays[i];
    }
    return THRONG_OK;
}

static void draw_heading(drawing *job, uint32_t headings, float heading[3])
{
    const double turn = 2 * M_PI * erand48(job->random);
    const double rise = headings == HEADINGS_LEVEL ? 0 : 2 * erand48(job->random) - 1;
    const double flat = sqrt(1 - rise * rise);
    const double free[3] = {flat * cos(turn), rise, flat * sin(turn)};
    for (int axis = 0; axis < 3; axis++)
        heading[axis] = (float)(headings != HEADINGS_AXES          ? free[axis]
                                : axis == (int)(turn * 1.5 / M_PI) ? copysign(1, rise)
                                                                   : 0);
}

static throng_status spawn(drawing *job, const workload_size *size, throng_world *world)
{
    TRY(draw_places(job, size->agents, world));
    for (uint32_t i = 0; i < size->agents; i++)
        draw_heading(job, size->headings, job->rays[i].direction);
    const double *sides = job->size.numbers;
    const double radius =
        cbrt(sides[0] * sides[1] * sides[2] / size->agents * size->neighbours * 3 / (4 * M_PI));
    TRY(throng_world_set_numbers(world, "neighbours.radius", &radius, 1));
    const throng_input inputs[] = {{"position", job->rays->origin, sizeof *job->rays, THRONG_F64},
                                   {"velocity", job->rays->direction, sizeof *job->rays, THRONG_F32}};
    TRY(throng_spawn(world, size->agents, inputs, COUNT_OF(inputs), NULL));
    TRY(throng_step(world));
    return throng_write(world, NULL, size->agents, inputs, COUNT_OF(inputs));
}

throng_status open_air_populate(const workload_size *size, throng_world *world, throng_error *error)
{
    drawing job = {.random = {1, 2, 3}};
    TRY(throng_scene_get(throng_world_scene(world), "bounds.centre", &job.centre, error));
    TRY(throng_scene_get(throng_world_scene(world), "bounds.size", &job.size, error));
    TRY(from_world(world, throng_reserve(world, size->agents), error));
    job.rays = malloc(size->agents * sizeof *job.rays);
    job.hits = malloc(size->agents * sizeof *job.hits);
    const throng_status status =
        job.rays && job.hits ? from_world(world, spawn(&job, size, world), error) : fail_no_memory(error);
    free(job.rays);
    free(job.hits);
    return status;
}
