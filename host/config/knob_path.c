/* Looks up kinds and knobs by name, and says what a wrong name may have meant. */
#include "config/knob_path.h"

#include <string.h>

#include "base/spelling.h"

/* The nearest name so far, which may be only the start of `name`. */
typedef struct suggestion {
    const char *name;
    size_t length;
    size_t distance;
} suggestion;

/* What follows `section` and a dot in `name`, or NULL if it does not start so. */
static const char *inside(const char *name, const char *section)
{
    const size_t length = strlen(section);
    return strncmp(name, section, length) == 0 && name[length] == '.' ? name + length + 1 : NULL;
}

knob_path knob_path_split(const char *path)
{
    const char *kind = inside(path, "kinds");
    if (!kind)
        return (knob_path){.name = path};
    const size_t length = strcspn(kind, ".");
    return (knob_path){kind, length, kind + length + (kind[length] == '.')};
}

throng_status find_kind(const throng_scene *scene, const char *name, size_t length, int32_t *kind,
                        throng_error *error)
{
    const char *names[THRONG_MAX_KINDS] = {0};
    for (uint32_t i = 0; i < scene->kind_count; i++) {
        names[i] = scene->kinds[i].name;
        if (strlen(names[i]) == length && memcmp(names[i], name, length) == 0) {
            *kind = (int32_t)i;
            return THRONG_OK;
        }
    }
    char word[2 * MAX_KIND_NAME];
    text_format(word, sizeof word, "%.*s", (int)length, name);
    if (scene->kind_count == 0)
        return fail(error, THRONG_BAD_INPUT, "no kind is named '%s'; the scene has no kinds", word);
    return fail(error, THRONG_BAD_INPUT, "no kind is named '%s'; the nearest is '%s'", word,
                nearest_name(word, names, scene->kind_count));
}

throng_status knob_path_kind(const throng_scene *scene, knob_path path, int32_t *kind, throng_error *error)
{
    *kind = NO_KIND;
    return path.kind ? find_kind(scene, path.kind, path.kind_length, kind, error) : THRONG_OK;
}

bool is_section(const throng_scene *scene, const char *name)
{
    for (uint32_t row = 0; row < layers_row_count(scene); row++)
        if (inside(layers_row_name(scene, row), name))
            return true;
    return false;
}

static throng_status refuse_section(const throng_scene *scene, const char *section, throng_error *error)
{
    char list[2048] = "";
    for (uint32_t row = 0; row < layers_row_count(scene); row++)
        if (inside(layers_row_name(scene, row), section))
            text_add_to_list(list, sizeof list, layers_row_name(scene, row));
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

static throng_status refuse_name(const throng_scene *scene, const char *name, const char *const *other_keys,
                                 throng_error *error)
{
    if (is_section(scene, name))
        return refuse_section(scene, name, error);
    suggestion best = {"", 0, SIZE_MAX};
    for (; other_keys && *other_keys; other_keys++)
        consider_name(&best, name, *other_keys);
    for (uint32_t row = 0; row < layers_row_count(scene); row++)
        consider_name(&best, name, layers_row_name(scene, row));
    return fail(error, THRONG_BAD_INPUT, "no such knob; the nearest is '%.*s'", (int)best.length, best.name);
}

throng_status knob_path_row(const throng_scene *scene, knob_path path, const char *const *other_keys,
                            uint32_t *row, throng_error *error)
{
    if (path.kind && path.name[0] == '\0')
        return fail(error, THRONG_BAD_INPUT, "is a kind, not a knob; it holds knobs such as spawn.count");
    for (*row = 0; *row < layers_row_count(scene); ++*row) {
        if (strcmp(layers_row_name(scene, *row), path.name) != 0)
            continue;
        if (path.kind && !layers_row(scene, *row).group->per_kind)
            return fail(error, THRONG_BAD_INPUT, "%s is the whole world's; take it out of kinds", path.name);
        return THRONG_OK;
    }
    return refuse_name(scene, path.name, other_keys, error);
}
