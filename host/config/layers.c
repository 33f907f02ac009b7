/* Keeps a scene's kinds and statements, and works out which statement holds for each knob. */
#include "config/layers.h"

#include <stdlib.h>
#include <string.h>

#include "config/value.h"

/* In the table of resolved statements, while it is being filled. */
#define UNSTATED UINT32_MAX

static const char *const reaction_names[] = {"flock", "ignore", "avoid", "chase", NULL};

/* The last of the declared rows. */
enum { OWN_REACTION, OTHERS_REACTION, REACTION_ROWS };
static const knob reaction_rows[REACTION_ROWS] = {
    {"reactions.own", THRONG_KNOB_CHOICE, 0, "", 0, REACTION_CHASE, "flock",
     .help = "What it does about its own kind", .choices = reaction_names},
    {"reactions.others", THRONG_KNOB_CHOICE, 0, "", 0, REACTION_CHASE, "ignore",
     .help = "What it does about the kinds that it does not name", .choices = reaction_names},
};
static const knob_group reaction_knobs = {reaction_rows, REACTION_ROWS, .per_kind = true};

static const knob named_reaction = {
    "reactions.KIND",
    THRONG_KNOB_CHOICE,
    0,
    "",
    0,
    REACTION_CHASE,
    "ignore",
    .help = "What it does about this kind, and about other kinds that extend this one",
    .choices = reaction_names};

uint32_t layers_row_count(const throng_scene *scene)
{
    return scene->declared_rows + scene->kind_count;
}

scene_row layers_row(const throng_scene *scene, uint32_t row)
{
    return row < scene->declared_rows ? scene->rows[row] : (scene_row){&named_reaction, &reaction_knobs};
}

const char *layers_row_name(const throng_scene *scene, uint32_t row)
{
    return row < scene->declared_rows ? scene->rows[row].knob->name
                                      : scene->kinds[row - scene->declared_rows].reaction_name;
}

static size_t resolved_size(const throng_scene *scene, uint32_t kinds)
{
    return ((size_t)kinds + 1) * (scene->declared_rows + kinds) * sizeof *scene->resolved;
}

static uint32_t *resolved_rows(const throng_scene *scene, int32_t kind)
{
    return scene->resolved + (size_t)(kind - NO_KIND) * layers_row_count(scene);
}

static throng_status make_room_for_kinds(throng_scene *scene, uint32_t kinds, throng_error *error)
{
    uint32_t *grown = realloc(scene->resolved, resolved_size(scene, kinds));
    if (!grown)
        return fail_no_memory(error);
    scene->resolved = grown;
    return THRONG_OK;
}

static throng_status check_kind_name(const throng_scene *scene, const char *name, throng_error *error)
{
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    if (name[0] == '\0' || name[strspn(name, allowed)] != '\0')
        return fail(error, THRONG_BAD_INPUT, "a kind's name must be made of ASCII letters, digits, _ and -");
    if (strcmp(name, "own") == 0 || strcmp(name, "others") == 0)
        return fail(error, THRONG_BAD_INPUT, "'%s' has its own meaning under reactions; choose another name",
                    name);
    for (uint32_t kind = 0; kind < scene->kind_count; kind++)
        if (strcmp(name, scene->kinds[kind].name) == 0)
            return fail(error, THRONG_BAD_INPUT, "the scene already has a kind of that name");
    return THRONG_OK;
}

throng_status layers_add_kind(throng_scene *scene, const char *name, size_t length, throng_error *error)
{
    if (length > MAX_KIND_NAME)
        return fail(error, THRONG_BAD_INPUT, "a kind's name is limited to %d characters", MAX_KIND_NAME);
    if (scene->kind_count == THRONG_MAX_KINDS)
        return fail(error, THRONG_BAD_INPUT, "a scene is limited to %d kinds", THRONG_MAX_KINDS);
    scene_kind added = {.parent = NO_KIND};
    memcpy(added.name, name, length);
    TRY(check_kind_name(scene, added.name, error));
    text_format(added.reaction_name, sizeof added.reaction_name, "reactions.%s", added.name);
    TRY(make_room_for_kinds(scene, scene->kind_count + 1, error));
    scene->kinds[scene->kind_count++] = added;
    return THRONG_OK;
}

throng_status layers_set_parent(throng_scene *scene, int32_t kind, int32_t parent, throng_error *error)
{
    char circle[THRONG_MAX_KINDS * (MAX_KIND_NAME + 2)] = "";
    for (int32_t ancestor = parent; ancestor != NO_KIND; ancestor = scene->kinds[ancestor].parent) {
        text_add_to_list(circle, sizeof circle, scene->kinds[ancestor].name);
        if (ancestor == kind)
            return fail(error, THRONG_BAD_INPUT, "the kinds extend one another in a cycle: %s, %s",
                        scene->kinds[kind].name, circle);
    }
    scene->kinds[kind].parent = parent;
    return THRONG_OK;
}

throng_status layers_reserve(throng_scene *scene, uint32_t count, throng_error *error)
{
    if (scene->statement_count + count <= scene->statement_room)
        return THRONG_OK;
    const uint32_t room = 2 * scene->statement_count + count;
    statement *grown = realloc(scene->statements, room * sizeof *grown);
    if (!grown)
        return fail_no_memory(error);
    scene->statements = grown;
    scene->statement_room = room;
    return THRONG_OK;
}

statement *layers_find(const throng_scene *scene, const statement *place)
{
    for (uint32_t i = scene->statement_count; i-- > 0 && scene->statements[i].layer == place->layer;)
        if (scene->statements[i].kind == place->kind && scene->statements[i].row == place->row)
            return &scene->statements[i];
    return NULL;
}

void layers_state(throng_scene *scene, const statement *place)
{
    statement *earlier = layers_find(scene, place);
    *(earlier ? earlier : &scene->statements[scene->statement_count++]) = *place;
}

void layers_unstate(throng_scene *scene, const statement *place)
{
    statement *earlier = layers_find(scene, place);
    if (earlier)
        *earlier = scene->statements[--scene->statement_count];
}

static void inherit(throng_scene *scene, int32_t kind)
{
    uint32_t *own = resolved_rows(scene, kind);
    for (int32_t ancestor = kind; ancestor != NO_KIND;) {
        ancestor = scene->kinds[ancestor].parent;
        const uint32_t *inherited = resolved_rows(scene, ancestor);
        for (uint32_t row = 0, count = layers_row_count(scene); row < count; row++)
            own[row] = own[row] == UNSTATED ? inherited[row] : own[row];
        if (ancestor < kind)
            return; /* it has done its own inheriting */
    }
}

/* Fills the "reactions.KIND" rows that neither the kind nor its ancestors state. */
static void complete_reactions(throng_scene *scene, int32_t kind)
{
    uint32_t *named = resolved_rows(scene, kind) + scene->declared_rows;
    const uint32_t *general = named - REACTION_ROWS;
    uint32_t stated[THRONG_MAX_KINDS];
    memcpy(stated, named, scene->kind_count * sizeof *stated);
    for (int32_t other = 0; other < (int32_t)scene->kind_count; other++) {
        int32_t cover = other;
        while (cover != NO_KIND && stated[cover] == UNSTATED)
            cover = other == kind ? NO_KIND : scene->kinds[cover].parent;
        named[other] =
            cover != NO_KIND ? stated[cover] : general[other == kind ? OWN_REACTION : OTHERS_REACTION];
    }
}

void layers_resolve(throng_scene *scene)
{
    memset(scene->resolved, 0xff, resolved_size(scene, scene->kind_count)); /* UNSTATED */
    for (uint32_t i = 0; i < scene->statement_count; i++)
        resolved_rows(scene, scene->statements[i].kind)[scene->statements[i].row] = i;
    for (int32_t kind = 0; kind < (int32_t)scene->kind_count; kind++)
        inherit(scene, kind);
    for (int32_t kind = 0; kind < (int32_t)scene->kind_count; kind++)
        complete_reactions(scene, kind);
}

const statement *layers_resolved(const throng_scene *scene, int32_t kind, uint32_t row)
{
    return &scene->statements[resolved_rows(scene, kind)[row]];
}

/* Adds a group's rows to a scene that has no kinds yet, and states their defaults. */
static throng_status declare(throng_scene *scene, const knob_group *group, throng_error *error)
{
    scene_row *grown = realloc(scene->rows, (scene->declared_rows + group->count) * sizeof *grown);
    if (!grown)
        return fail_no_memory(error);
    scene->rows = grown;
    TRY(layers_reserve(scene, (uint32_t)group->count, error));
    for (const knob *row = group->knobs; row < group->knobs + group->count; row++) {
        statement fallback = {.layer = LAYER_DEFAULT, .kind = NO_KIND, .row = scene->declared_rows};
        TRY(value_from_text(row, row->default_text, fallback.value, error));
        scene->rows[scene->declared_rows++] = (scene_row){row, group};
        scene->statements[scene->statement_count++] = fallback;
    }
    return THRONG_OK;
}

static throng_status fill_with_defaults(throng_scene *scene, const knob_group *const *groups,
                                        throng_error *error)
{
    for (; *groups; groups++)
        TRY(declare(scene, *groups, error));
    TRY(declare(scene, &reaction_knobs, error));
    TRY(make_room_for_kinds(scene, 0, error));
    layers_resolve(scene);
    return THRONG_OK;
}

throng_status scene_create(const knob_group *const *groups, throng_scene **scene, throng_error *error)
{
    *scene = calloc(1, sizeof **scene);
    return scene_keep_if(*scene ? fill_with_defaults(*scene, groups, error) : fail_no_memory(error), scene);
}

throng_status scene_keep_if(throng_status status, throng_scene **scene)
{
    if (status != THRONG_OK) {
        throng_scene_destroy(*scene);
        *scene = NULL;
    }
    return status;
}

static void *duplicate(const void *bytes, size_t size)
{
    void *copy = malloc(size);
    return copy ? memcpy(copy, bytes, size) : NULL;
}

throng_status throng_scene_copy(const throng_scene *original, throng_scene **scene, throng_error *error)
{
    if (scene)
        *scene = NULL;
    if (!original || !scene)
        return fail(error, THRONG_BAD_INPUT, "throng_scene_copy: an argument is NULL");
    throng_scene *copy = duplicate(original, sizeof *original);
    if (!copy)
        return fail_no_memory(error);
    copy->rows = duplicate(original->rows, original->declared_rows * sizeof *copy->rows);
    copy->statements = duplicate(original->statements, original->statement_count * sizeof *copy->statements);
    copy->statement_room = copy->statement_count;
    copy->resolved = duplicate(original->resolved, resolved_size(original, original->kind_count));
    bool whole = copy->rows && copy->statements && copy->resolved;
    for (uint32_t i = 0; i < copy->file_count; i++) {
        copy->files[i].name = strdup(original->files[i].name);
        whole = whole && copy->files[i].name;
    }
    *scene = copy;
    return scene_keep_if(whole ? THRONG_OK : fail_no_memory(error), scene);
}

void scene_swap(throng_scene *one, throng_scene *other)
{
    const throng_scene held = *one;
    *one = *other;
    *other = held;
}

void throng_scene_destroy(throng_scene *scene)
{
    if (!scene)
        return;
    for (uint32_t i = 0; i < scene->file_count; i++)
        free(scene->files[i].name);
    free(scene->rows);
    free(scene->statements);
    free(scene->resolved);
    free(scene);
}
