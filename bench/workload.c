/* What workloads share. */
#include "workload.h"

#include <math.h>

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
