/* Finding the ground and the action. */
#include "stage.h"

#include <math.h>
#include <string.h>

#include "session.h"

/* Surroundings are framed with the action unless they are more than this many times its size. */
#define WIDEST_SURROUNDINGS 3.5

/* Their corners are mostly empty, and may be cut off. */
#define SHOWN_SURROUNDINGS 0.72

box part_box(const throng_part_info *part)
{
    box made;
    memcpy(made.low, part->low, sizeof made.low);
    memcpy(made.high, part->high, sizeof made.high);
    return made;
}

static box fixed_level_box(const throng_world *world)
{
    box whole = box_empty();
    throng_part_info part;
    for (uint32_t i = 0; throng_part_at(world, i, &part, sizeof part) == THRONG_OK; i++) {
        const box own = part_box(&part);
        if (!part.obstacle)
            box_add_box(&whole, &own);
    }
    return whole;
}

static box bounds_box(const throng_world *world)
{
    const throng_knob_value centre = world_knob(world, OF_WORLD, "bounds.centre");
    const throng_knob_value size = world_knob(world, OF_WORLD, "bounds.size");
    box made;
    for (int axis = 0; axis < 3; axis++) {
        made.low[axis] = centre.numbers[axis] - size.numbers[axis] / 2;
        made.high[axis] = centre.numbers[axis] + size.numbers[axis] / 2;
    }
    return made;
}

static bool is_bounded(const throng_world *world)
{
    return strcmp(world_knob(world, OF_WORLD, "bounds.type").text, "open") != 0;
}

double stage_ground(const throng_world *world)
{
    const box level = fixed_level_box(world), bounds = bounds_box(world);
    return box_is_empty(&level) ? bounds.low[1] : level.low[1];
}

void stage_frame(const throng_world *world, const swarm *agents, const annotations *notes, camera *view,
                 float width)
{
    box action = swarm_extent(agents);
    for (uint32_t i = 0; i < notes->marker_count; i++)
        box_add_point(&action, notes->markers[i].position);
    const box level = fixed_level_box(world), bounds = bounds_box(world);
    if (box_is_empty(&action))
        action = box_is_empty(&level) ? bounds : level;
    box setting = action;
    if (box_diagonal(&level) <= WIDEST_SURROUNDINGS * box_diagonal(&setting))
        box_add_box(&setting, &level);
    /* Targets may move anywhere in the bounds, even in open ones. */
    if ((is_bounded(world) || throng_target_count(world) > 0) &&
        box_diagonal(&bounds) <= WIDEST_SURROUNDINGS * box_diagonal(&setting))
        box_add_box(&setting, &bounds);

    const bool is_planar = world_knob(world, OF_WORLD, "world.planar").numbers[0] != 0;
    view->yaw = is_planar ? 0 : agents->walks ? 14 : 28;
    view->pitch = is_planar ? 68 : agents->walks ? 60 : 22;
    camera_settle(view, (int)view->size[0], (int)view->size[1]);
    box_centre(&setting, view->focus);
    view->distance = fmax(camera_fitting_distance(view, &action, width),
                          SHOWN_SURROUNDINGS * camera_fitting_distance(view, &setting, width));
}
