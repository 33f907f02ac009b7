/* The flock workload: the built-in scene at any size and density, against C with OpenMP. */
#include "peers/exchange.h"
#include "workload.h"

/* Those of the built-in scene. */
enum { USUAL_AGENTS = 1000000, USUAL_NEIGHBOURS = 32 };

/* Past this, some cells would be sampled, and Throng would do less work than the peer. */
enum { MOST_UNSAMPLED_NEIGHBOURS = 128 };

static throng_status make_scene(const workload_size *size, throng_scene **scene, throng_error *error)
{
    TRY(workload_load_scene("flock", size, USUAL_NEIGHBOURS, scene, error));
    if (size->neighbours > MOST_UNSAMPLED_NEIGHBOURS)
        TRY(throng_scene_set(*scene, "crowding.limit", "1e9", error));
    return THRONG_OK;
}

static throng_status write_settings(const throng_scene *scene, FILE *input, throng_error *error)
{
    flock_settings settings;
    const struct {
        const char *path;
        float *numbers;
        int count;
    } knobs[] = {
        {"world.step_rate", &settings.step_rate, 1},
        {"bounds.centre", settings.centre, 3},
        {"bounds.size", settings.size, 3},
        {"bounds.margin", &settings.margin, 1},
        {"bounds.turn", &settings.turn, 1},
        {"kinds.boid.neighbours.radius", &settings.radius, 1},
        {"kinds.boid.separation.radius", &settings.separation_radius, 1},
        {"kinds.boid.separation.strength", &settings.separation, 1},
        {"kinds.boid.alignment.strength", &settings.alignment, 1},
        {"kinds.boid.cohesion.strength", &settings.cohesion, 1},
        {"kinds.boid.speed.min", &settings.min_speed, 1},
        {"kinds.boid.speed.max", &settings.max_speed, 1},
        {"kinds.boid.acceleration.max", &settings.max_acceleration, 1},
    };
    for (size_t i = 0; i < COUNT_OF(knobs); i++) {
        throng_knob_value value;
        TRY(throng_scene_get(scene, knobs[i].path, &value, error));
        for (int place = 0; place < knobs[i].count; place++)
            knobs[i].numbers[place] = (float)value.numbers[place];
    }
    fwrite(&settings, sizeof settings, 1, input);
    return THRONG_OK;
}

static speed_target against_openmp(const workload_size *size)
{
    if (size->agents == USUAL_AGENTS && size->neighbours == USUAL_NEIGHBOURS)
        return (speed_target){6, 10};
    if (size->agents >= 1000 && size->neighbours >= 8 && size->neighbours <= 128)
        return (speed_target){3, 10};
    return (speed_target){0, 0};
}

const workload flock_workload = {
    .name = "flock",
    .usual = {.agents = USUAL_AGENTS, .neighbours = USUAL_NEIGHBOURS, .steps = 10},
    .make_scene = make_scene,
    .peers = {{"flock-openmp", "C with OpenMP", .target = against_openmp},
              {"flock-gathered", "OpenMP, gathered", .target = NULL}},
    .write_settings = write_settings,
    .columns = {"x", "y", "z", "vx", "vy", "vz"},
    .column_count = 6,
    .most_checked_steps = 10,
    .tolerance = 2e-3,
};
