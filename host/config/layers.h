/* The inside of a scene: its kinds, what each layer states, and which statement holds for each knob.
 *
 * The world is the root of every kind's ancestry, and owns the defaults. So one rule resolves every
 * knob: a kind takes its parent's values, and then its own statements in the order of their layers. */
#ifndef CONFIG_LAYERS_H
#define CONFIG_LAYERS_H

#include "config/scene.h"

enum { MAX_KIND_NAME = 31, MAX_SCENE_FILES = 16 };

/* In place of a kind's number: the world. */
enum { NO_KIND = -1 };

/* A layer is the index of a scene file, from the most extended on, or one of these. */
enum { LAYER_DEFAULT = -1, LAYER_OVERRIDE = MAX_SCENE_FILES };

typedef struct scene_file {
    char *name;           /* a path, or a built-in scene's name */
    size_t folder_length; /* of the start of `name` that paths in the file are relative to */
    bool built_in;
} scene_file;

typedef struct scene_kind {
    char name[MAX_KIND_NAME + 1];
    char reaction_name[sizeof "reactions." + MAX_KIND_NAME]; /* of the row that it adds to the table */
    int32_t parent;
} scene_kind;

typedef struct scene_row {
    const knob *knob;
    const knob_group *group;
} scene_row;

/* One layer's value for one knob of one kind. */
typedef struct statement {
    double value[3];
    int32_t layer;
    int32_t kind;
    uint32_t row;
    uint32_t line;
} statement;

/* It holds indices instead of pointers into itself, so that a copy is a few flat ones. */
struct throng_scene {
    scene_row *rows; /* those declared; the table goes on with "reactions.KIND" for each kind */
    uint32_t declared_rows;
    scene_kind kinds[THRONG_MAX_KINDS];
    uint32_t kind_count;
    scene_file files[MAX_SCENE_FILES];
    uint32_t file_count;
    statement *statements; /* in the order of their layers */
    uint32_t statement_count;
    uint32_t statement_room;
    uint32_t *resolved; /* the statement that holds in each row, for the world and then each kind */
};

uint32_t layers_row_count(const throng_scene *scene);
scene_row layers_row(const throng_scene *scene, uint32_t row);
const char *layers_row_name(const throng_scene *scene, uint32_t row);

/* The calls that follow change the scene, which is then not to be read until layers_resolve. */
throng_status layers_add_kind(throng_scene *scene, const char *name, size_t length, throng_error *error);
throng_status layers_set_parent(throng_scene *scene, int32_t kind, int32_t parent, throng_error *error);

/* Makes room for `count` more statements. */
throng_status layers_reserve(throng_scene *scene, uint32_t count, throng_error *error);

/* These three work on the latest layer, at the kind and row of `place`. Stating needs room. */
statement *layers_find(const throng_scene *scene, const statement *place);
void layers_state(throng_scene *scene, const statement *place);
void layers_unstate(throng_scene *scene, const statement *place);

void layers_resolve(throng_scene *scene);
const statement *layers_resolved(const throng_scene *scene, int32_t kind, uint32_t row);

#endif
