/* Makes and runs the small flock. */
#include "small_flock.h"

throng_world_def small_flock(void)
{
    unsetenv("THRONG_DEVICE");
    unsetenv("THRONG_LANES");
    return define_world("bounds: {type: wrap, size: [30, 30, 30]}\nkinds: {boid: {spawn.count: 1009}}");
}

uint64_t finish_run(throng_world *world)
{
    run_steps(world, 3);
    const uint64_t hash = hash_of(world);
    throng_world_destroy(world);
    return hash;
}

uint64_t hash_of_run(const throng_world_def *def)
{
    return finish_run(create_world(def));
}
