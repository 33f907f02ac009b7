/* Looks up knobs by name, and says what a wrong name may have meant. */
#include "config/knob_path.h"

#include <string.h>

#include "base/spelling.h"
#include "config/entries.h"

/* The nearest name so far, which may be only the start of `name`. */
typedef struct suggestion {
    const char *name;
    size_t length;
    size_t distance;
} suggestion;

const char *inside_section(const char *name, const char *section)
{
    const size_t length = strlen(section);
    return strncmp(name, section, length) == 0 && name[length] == '.' ? name + length + 1 : NULL;
}

throng_status blame_field(const char *field, throng_status status, throng_error *error)
{
    if (status != THRONG_BAD_INPUT || !error)
        return status;
    return fail(error, status, "%.200s: %s", field, error->message);
}

knob_path knob_path_split(const throng_scene *scene, const char *path)
{
    const size_t first = strcspn(path, ".");
    scene_table *table = entries_table(scene, path, first);
    if (!table)
        return (knob_path){&scene->tables[WORLD_TABLE], .name = path};
    if (path[first] == '\0')
        return (knob_path){table, .name = ""};
    const char *entry = path + first + 1;
    const size_t length = strcspn(entry, ".");
    return (knob_path){table, entry, length, entry + length + (entry[length] == '.')};
}

/* The rows that a path's name is compared with, or NULL past the last. The world's and the kinds' are
 * taken together, as a knob of one is often looked for in the other. */
static const knob *rival(const throng_scene *scene, knob_path path, uint32_t index)
{
    const bool together = path.table <= &scene->tables[KIND_TABLE];
    const scene_table *table = together ? scene->tables : path.table;
    if (together && index >= table->row_count)
        index -= table++->row_count;
    return index < table->row_count ? &table->rows[index].knob : NULL;
}

bool is_section(const throng_scene *scene, knob_path path)
{
    for (uint32_t i = 0; rival(scene, path, i); i++)
        if (inside_section(rival(scene, path, i)->name, path.name))
            return true;
    return false;
}

static throng_status refuse_section(const throng_scene *scene, knob_path path, throng_error *error)
{
    char list[2048] = "";
    for (uint32_t i = 0; rival(scene, path, i); i++)
        if (inside_section(rival(scene, path, i)->name, path.name))
            text_add_to_list(list, sizeof list, rival(scene, path, i)->name);
    return fail(error, THRONG_BAD_INPUT, "is a section, not a knob; it holds %s", list);
}

static void consider(suggestion *best, suggestion candidate)
{
    if (candidate.distance < best->distance)
        *best = candidate;
}

/* The word may be meant for the whole name, for one of its sections, or for its end without them. */
static void consider_name(suggestion *best, const char *word, const char *name)
{
    const size_t length = strlen(name);
    consider(best, (suggestion){name, length, spelling_distance(word, name, length)});
    for (const char *dot = strchr(name, '.'); dot; dot = strchr(dot + 1, '.')) {
        const size_t section = (size_t)(dot - name);
        consider(best, (suggestion){name, section, spelling_distance(word, name, section)});
        consider(best, (suggestion){name, length, spelling_distance(word, dot + 1, strlen(dot + 1)) + 1});
    }
}

static throng_status refuse_name(const throng_scene *scene, knob_path path, const char *const *other_keys,
                                 throng_error *error)
{
    if (is_section(scene, path))
        return refuse_section(scene, path, error);
    suggestion best = {"", 0, SIZE_MAX};
    for (; other_keys && *other_keys; other_keys++)
        consider_name(&best, path.name, *other_keys);
    for (uint32_t i = KIND_TABLE; !path.entry && i < scene->table_count; i++)
        consider_name(&best, path.name, scene->tables[i].collection->name);
    for (uint32_t i = 0; rival(scene, path, i); i++)
        consider_name(&best, path.name, rival(scene, path, i)->name);
    return fail(error, THRONG_BAD_INPUT, "no such knob; the nearest is '%.*s'", (int)best.length, best.name);
}

static bool find_row(const scene_table *table, const char *name, uint32_t *row)
{
    for (*row = 0; *row < table->row_count; ++*row)
        if (strcmp(table->rows[*row].knob.name, name) == 0)
            return true;
    return false;
}

throng_status knob_path_find(const throng_scene *scene, knob_path path, const char *const *other_keys,
                             knob_place *place, throng_error *error)
{
    const knob_collection *collection = path.table->collection;
    *place = (knob_place){.table = path.table};
    if (path.entry)
        TRY(entries_find(path.table, path.entry, path.entry_length, &place->entry, error));
    if (collection && path.name[0] == '\0')
        return fail(error, THRONG_BAD_INPUT, "is a whole %s, not a knob; a knob's path is like %s.NAME.%s",
                    path.entry ? collection->noun : "collection", collection->name,
                    path.table->rows[0].knob.name);
    if (find_row(path.table, path.name, &place->row))
        return THRONG_OK;
    if (collection && find_row(&scene->tables[WORLD_TABLE], path.name, &place->row))
        return fail(error, THRONG_BAD_INPUT, "%s is the whole world's; take it out of %s", path.name,
                    collection->name);
    *place = (knob_place){&scene->tables[KIND_TABLE], .entry = NO_ENTRY};
    if (!collection && find_row(place->table, path.name, &place->row))
        return THRONG_OK;
    return refuse_name(scene, path, other_keys, error);
}
