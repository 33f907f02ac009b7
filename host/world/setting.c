/* Gives a world a scene's level, and bounds to match, before the modules take their numbers. */
#include <string.h>

#include "config/scene.h"
#include "level/scenery.h"
#include "motion/target_knobs.h"
#include "world/world.h"

/* No side of the bounds is less than this share of the longest, so that a flat level has air above it. */
#define LEAST_SIDE_SHARE 0.1

typedef struct bounds {
    double knobs[2][3];
} bounds;

static const char *const bounds_paths[] = {"bounds.centre", "bounds.size"};

static bounds bounds_round(const level_part *part)
{
    double longest = 0.1;
    for (uint32_t axis = 0; axis < 3; axis++)
        longest = fmax(longest, part->high[axis] - part->low[axis]);
    bounds made;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const double own = part->high[axis] - part->low[axis];
        const double side = fmax(own, LEAST_SIDE_SHARE * longest);
        made.knobs[0][axis] = part->low[axis] + (axis == 1 ? side : own) / 2;
        made.knobs[1][axis] = side;
    }
    return made;
}

static bool has_mesh_file(const throng_scene *scene)
{
    throng_knob_value file;
    return throng_scene_get(scene, "level.file", &file, NULL) == THRONG_OK && file.text[0];
}

static const struct {
    const knob_collection *collection;
    const char *name, *open_value;
} place_knobs[] = {
    {&kind_collection, "spawn.centre", "auto"},  {&kind_collection, "spawn.size", "auto"},
    {&target_collection, "position", "auto"},    {&target_collection, "places", "[]"},
    {&target_collection, "area.centre", "auto"}, {&target_collection, "area.size", "auto"},
};

/* A built-in scene's places were chosen for its own level, and mean nothing in the user's mesh. */
static throng_status open_places(throng_scene *scene, throng_error *error)
{
    for (size_t i = 0; i < COUNT_OF(place_knobs); i++) {
        const knob_collection *collection = place_knobs[i].collection;
        for (uint32_t entry = 0; entry < scene_entry_count(scene, collection); entry++) {
            char path[96];
            text_format(path, sizeof path, "%s.%s.%s", collection->name,
                        scene_entry_name(scene, collection, entry), place_knobs[i].name);
            if (scene_is_built_in(scene, path))
                TRY(throng_scene_set(scene, path, place_knobs[i].open_value, error));
        }
    }
    return THRONG_OK;
}

/* Bounds are open while no layer states them, or only a built-in scene does and the level is a file, and
 * while they are still those of the level that is going. */
static throng_status follow_level(throng_scene *scene, const scenery_change *change, throng_error *error)
{
    for (uint32_t i = 0; i < COUNT_OF(bounds_paths) && (change->old_level || change->new_level); i++) {
        throng_knob_value value;
        TRY(throng_scene_get(scene, bounds_paths[i], &value, error));
        bool followed = change->old_level && change->old_level != change->new_level;
        for (uint32_t axis = 0; followed && axis < 3; axis++)
            followed = value.numbers[axis] == bounds_round(change->old_level).knobs[i][axis];
        const bool open = strcmp(value.layer, "default") == 0 ||
                          (has_mesh_file(scene) && scene_is_built_in(scene, bounds_paths[i]));
        if (!followed && !open)
            continue;
        if (change->new_level) {
            const bounds wanted = bounds_round(change->new_level);
            TRY(throng_scene_set_numbers(scene, bounds_paths[i], wanted.knobs[i], 3, error));
        } else if (followed) {
            TRY(throng_scene_set(scene, bounds_paths[i], NULL, error));
        }
    }
    return has_mesh_file(scene) ? open_places(scene, error) : THRONG_OK;
}

static throng_status check_ground(throng_world *world, const throng_scene *scene,
                                  const scenery_change *change)
{
    TRY(navigation_configure(&world->navigation, scene, &world->error));
    return navigation_check(&world->navigation, scene, change->kept_count,
                            change->old_level == change->new_level ? NULL : change->old_level, &world->error);
}

throng_status world_take_scene(throng_world *world, throng_scene *scene)
{
    scenery_change change;
    TRY(scenery_begin(&world->level, scene, &world->log, &change, &world->error));
    throng_status status = follow_level(scene, &change, &world->error);
    if (status == THRONG_OK)
        status = check_ground(world, scene, &change);
    if (status == THRONG_OK)
        status = world_configure(world, scene);
    if (status == THRONG_OK)
        scenery_commit(&world->level, scene, &change);
    else
        scenery_undo(&world->level, &change);
    return status;
}
