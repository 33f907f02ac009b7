/* The field that walkers with minds are tried in. */
#include "field.h"

#include <math.h>

throng_id field_start(throng_world **world, const char *more, double x, double z)
{
    const char *yaml = format_text("%s%s", FIELD, more);
    if (*world)
        ASSERT_WORLD_OK(*world, throng_world_restart(*world, make_scene(yaml), 0));
    else
        *world = make_world(yaml);
    return spawn_agent(*world, (agent){.position = {x, 0, z}});
}

double distance_from(throng_world *world, throng_id id, double x, double z)
{
    const agent now = read_agent(world, id);
    return hypot(now.position[0] - x, now.position[2] - z);
}
