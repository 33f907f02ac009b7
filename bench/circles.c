/* The circles workload: the built-in scene, which is a user's rule, against OpenMP and a textbook kernel. */
#include <stdbool.h>

#include "peers/exchange.h"
#include "workload.h"

/* A density of 1 puts 33.5 others within a radius of 2. */
enum { USUAL_AGENTS = 1000000, USUAL_NEIGHBOURS = 34 };

static throng_status make_scene(const workload_size *size, throng_scene **scene, throng_error *error)
{
    return workload_load_scene("circles", size, USUAL_NEIGHBOURS, scene, error);
}

static throng_status write_settings(const throng_scene *scene, FILE *input, throng_error *error)
{
    throng_knob_value radius;
    throng_knob_value force;
    TRY(throng_scene_get(scene, "kinds.point.neighbours.radius", &radius, error));
    TRY(throng_scene_get(scene, "kinds.point.parameters.force", &force, error));
    const circles_settings settings = {(float)radius.numbers[0], (float)force.numbers[0]};
    fwrite(&settings, sizeof settings, 1, input);
    return THRONG_OK;
}

static speed_target against_openmp(const workload_size *size)
{
    const bool usual = size->agents == USUAL_AGENTS && size->neighbours == USUAL_NEIGHBOURS;
    return usual ? (speed_target){4, 4} : (speed_target){0, 0};
}

const workload circles_workload = {
    .name = "circles",
    .usual = {.agents = USUAL_AGENTS, .neighbours = USUAL_NEIGHBOURS, .steps = 200},
    .make_scene = make_scene,
    .peers = {{"circles-openmp", "C with OpenMP", .target = against_openmp},
              {"circles-gathered", "OpenMP, gathered", .target = against_openmp},
              {"circles-opencl", "Textbook OpenCL", .target = NULL}},
    .write_settings = write_settings,
    .columns = {"x", "y", "z"},
    .column_count = 3,
    .most_checked_steps = 10,
    .tolerance = 5e-4,
};
