/* Makes the level's parts follow the scene's knobs. */
#include "level/scenery.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "base/angles.h"
#include "config/scene.h"
#include "level/part_knobs.h"

/* Few levels are longer than this, and most that are in centimetres seem so. */
#define SUSPICIOUS_LENGTH 3000.0

typedef struct wanted_part {
    char name[PART_NAME_SIZE];
    throng_part_def def;
    uint64_t recipe; /* 0 if the knobs ask for no part */
} wanted_part;

static uint32_t count_wanted(const throng_scene *scene)
{
    return 1 + scene_entry_count(scene, &obstacle_collection);
}

static void turn_about_axes(const double degrees[3], double rotation[4])
{
    double s[3];
    double c[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        s[axis] = sine_of_degrees(degrees[axis] / 2);
        c[axis] = cosine_of_degrees(degrees[axis] / 2);
    }
    rotation[0] = s[0] * c[1] * c[2] - c[0] * s[1] * s[2];
    rotation[1] = c[0] * s[1] * c[2] + s[0] * c[1] * s[2];
    rotation[2] = c[0] * c[1] * s[2] - s[0] * s[1] * c[2];
    rotation[3] = c[0] * c[1] * c[2] + s[0] * s[1] * s[2];
}

/* An obstacle can follow a new pose, so only a fixed part's is in its recipe. */
static uint64_t recipe_of(const throng_part_def *def)
{
    const double shape[] = {def->shape,     def->extent[0], def->extent[1],
                            def->extent[2], def->sides,     def->seed};
    const double units[] = {def->scale, def->up};
    uint64_t hash = def->obstacle ? 0 : XXH3_64bits(&def->pose, sizeof def->pose);
    if (def->shape == THRONG_SHAPE_FILE)
        hash = XXH3_64bits_withSeed(units, sizeof units,
                                    XXH3_64bits_withSeed(def->file, strlen(def->file), hash));
    else
        hash = XXH3_64bits_withSeed(shape, sizeof shape, hash);
    return hash | 1;
}

/* Number 0 is the level, and the obstacles follow. */
static wanted_part read_wanted(const throng_scene *scene, uint32_t number)
{
    static const double city_size[3] = {400, 40, 400};
    wanted_part wanted = {.name = LEVEL_NAME};
    part_settings knobs;
    scene_read(scene, number ? &obstacle_knobs : &level_knobs, number ? number - 1 : 0, &knobs);
    if (number)
        text_format(wanted.name, sizeof wanted.name, "%s.%s", obstacle_collection.name,
                    scene_entry_name(scene, &obstacle_collection, number - 1));
    throng_part_def *def = &wanted.def;
    *def = (throng_part_def){.shape = knobs.file[0] ? THRONG_SHAPE_FILE
                                                    : knobs.shape - CHOSEN_BOX + THRONG_SHAPE_BOX,
                             .obstacle = number > 0,
                             .up = knobs.up,
                             .file = knobs.file,
                             .scale = knobs.scale,
                             .sides = knobs.sides,
                             .seed = knobs.seed};
    for (uint32_t axis = 0; axis < 3; axis++) {
        const double usual = knobs.shape == CHOSEN_CITY ? city_size[axis] : 1;
        def->extent[axis] = isnan(knobs.size[axis]) ? usual : knobs.size[axis];
        def->pose.position[axis] = knobs.position[axis];
    }
    turn_about_axes(knobs.rotation, def->pose.rotation);
    wanted.recipe = knobs.file[0] || knobs.shape != CHOSEN_NONE ? recipe_of(def) : 0;
    return wanted;
}

bool scene_has_level(const throng_scene *scene)
{
    return read_wanted(scene, 0).recipe != 0;
}

/* Among the parts from `first` up to `end`. */
static level_part *part_named(const level *self, uint32_t first, uint32_t end, const char *name)
{
    for (uint32_t i = first; i < end; i++)
        if (self->parts[i].recipe && strcmp(self->parts[i].name, name) == 0)
            return &self->parts[i];
    return NULL;
}

static throng_status make_part(const wanted_part *wanted, level_part *part, throng_error *error)
{
    part->obstacle = wanted->def.obstacle;
    part->recipe = wanted->recipe;
    part->scene_pose = part->pose = wanted->def.pose;
    memcpy(part->name, wanted->name, sizeof part->name);
    const throng_status status = mesh_create(&part->mesh, &wanted->def, error);
    return status == THRONG_OK ? status : fail(error, status, "%s: %s", wanted->name, error->message);
}

static throng_status add_altered(level *self, const throng_scene *scene, level_part *made,
                                 throng_error *error)
{
    uint32_t count = 0;
    for (uint32_t number = 0; number < count_wanted(scene); number++) {
        const wanted_part wanted = read_wanted(scene, number);
        const level_part *present = part_named(self, 0, self->count, wanted.name);
        if (!wanted.recipe || (present && present->recipe == wanted.recipe))
            continue;
        made[count].id = self->last_id + count + 1;
        TRY(make_part(&wanted, &made[count++], error));
    }
    return level_insert(self, made, count, error);
}

/* A level is mostly floor, so it is thinnest, and shows the most area, along its up axis. */
static bool seems_on_its_side(const level_part *part)
{
    double areas[3] = {0};
    for (uint32_t triangle = 0; triangle < part->mesh.triangle_count; triangle++) {
        double normal[3];
        mesh_normal(&part->mesh, triangle, normal);
        for (uint32_t axis = 0; axis < 3; axis++)
            areas[axis] += fabs(normal[axis]);
    }
    return areas[2] > 1.5 * areas[1] && 1.5 * (part->high[2] - part->low[2]) < part->high[1] - part->low[1];
}

static void suggest_knobs(const level_part *part, const throng_part_def *def, const logger *log)
{
    if (def->shape != THRONG_SHAPE_FILE)
        return;
    const double length = fmax(part->high[0] - part->low[0], part->high[2] - part->low[2]);
    if (def->scale == 1 && length > SUSPICIOUS_LENGTH)
        log_message(log, THRONG_LOG_WARNING,
                    "%s is %.0f m long; if it is in centimetres, set level.scale to 0.01", def->file, length);
    if (def->up == THRONG_UP_Y && seems_on_its_side(part))
        log_message(log, THRONG_LOG_WARNING,
                    "%s seems to lie on its side; if its Z points up, set level.up to z", def->file);
}

throng_status scenery_begin(level *self, const throng_scene *scene, const logger *log, scenery_change *change,
                            throng_error *error)
{
    *change = (scenery_change){.kept_count = self->count, .last_id = self->last_id};
    level_part *made = calloc(count_wanted(scene), sizeof *made);
    if (!made)
        return fail_no_memory(error);
    const throng_status status = add_altered(self, scene, made, error);
    for (uint32_t i = 0; i < count_wanted(scene); i++)
        part_destroy(&made[i]);
    free(made);
    TRY(status);
    const wanted_part wanted = read_wanted(scene, 0);
    const level_part *added = part_named(self, change->kept_count, self->count, LEVEL_NAME);
    change->old_level = part_named(self, 0, change->kept_count, LEVEL_NAME);
    change->new_level = added ? added : wanted.recipe ? change->old_level : NULL;
    if (added)
        suggest_knobs(added, &wanted.def, log);
    return THRONG_OK;
}

static wanted_part wanted_named(const throng_scene *scene, const char *name)
{
    const char *dot = strchr(name, '.');
    uint32_t entry = 0;
    if (dot && scene_find_entry(scene, &obstacle_collection, dot + 1, &entry, NULL) != THRONG_OK)
        return (wanted_part){.recipe = 0};
    return read_wanted(scene, dot ? entry + 1 : 0);
}

void scenery_commit(level *self, const throng_scene *scene, const scenery_change *change)
{
    for (uint32_t index = change->kept_count; index-- > 0;) {
        level_part *part = &self->parts[index];
        if (!part->recipe)
            continue;
        const wanted_part wanted = wanted_named(scene, part->name);
        if (wanted.recipe != part->recipe) {
            level_remove(self, index);
        } else if (!same_pose(&wanted.def.pose, &part->scene_pose)) {
            part->scene_pose = wanted.def.pose;
            level_move(self, index, &wanted.def.pose);
        }
    }
}

void scenery_undo(level *self, const scenery_change *change)
{
    while (self->count > change->kept_count)
        level_remove(self, self->count - 1);
    self->last_id = change->last_id;
}
