/* What workloads share. */
#include "workload.h"

#include <math.h>
#include <stdlib.h>

throng_status workload_load_scene(const char *name, const workload_size *size, uint32_t own_neighbours,
                                  throng_scene **scene, throng_error *error)
{
    TRY(throng_scene_load(name, scene, error));
    TRY(throng_scene_rescale(*scene, size->agents, error));
    throng_knob_value box;
    TRY(throng_scene_get(*scene, "bounds.size", &box, error));
    for (int axis = 0; axis < 3; axis++)
        box.numbers[axis] *= cbrt((double)own_neighbours / size->neighbours);
    return throng_scene_set_numbers(*scene, "bounds.size", box.numbers, 3, error);
}

throng_status workload_take_steps(throng_world *world, uint32_t steps, throng_error *error)
{
    for (uint32_t step = 0; step < steps; step++)
        TRY(from_world(world, throng_step(world), error));
    return THRONG_OK;
}

throng_status workload_count_agents(throng_world *world, const char *column, bool (*passes)(uint32_t value),
                                    uint32_t *count, throng_error *error)
{
    const uint32_t agents = throng_agent_count(world);
    uint32_t *values = malloc(agents * sizeof *values);
    if (!values)
        return fail_no_memory(error);
    const throng_status status =
        throng_read(world, NULL, agents, &(throng_output){column, values, sizeof *values, THRONG_U32}, 1);
    *count = 0;
    for (uint32_t i = 0; status == THRONG_OK && i < agents; i++)
        *count += passes(values[i]);
    free(values);
    return from_world(world, status, error);
}
